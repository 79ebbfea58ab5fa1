#include <cstdio>

// Themis gives the input in a file and takes the output from one. This runs before `main`.
bool themis_files_are_open =
    std::freopen(THEMIS_INPUT, "r", stdin) && std::freopen(THEMIS_OUTPUT, "w", stdout);
