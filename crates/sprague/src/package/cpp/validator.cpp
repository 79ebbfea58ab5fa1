void require(bool holds, const char* rule) {
    if (!holds) throw jury::BadInput{std::string("it does not hold that ") + rule};
}

namespace jury {
void validate(long long subtask) {
    // Spacing, spelling and the end of the file are right if writing the input again changes nothing.
    std::ostringstream again;
    struct Detour {
        std::streambuf* usual;
        ~Detour() { std::cout.rdbuf(usual); }
    } detour{std::cout.rdbuf(again.rdbuf())};
    ::judge(subtask);
    const std::string right = right_input + again.str();
    if (input == right) return;
    std::size_t at = 0;
    while (at < input.size() && at < right.size() && input[at] == right[at]) at++;
    long long line = 1 + std::count(input.begin(), input.begin() + at, '\n');
    throw BadInput{"line " + std::to_string(line) + " is not written as the format says"};
}
}  // namespace jury

// Reads standard input, and exits with 42 if it is valid. `subtask=N` adds that subtask's bounds.
int main(int argc, char** argv) {
    const std::string flag = "subtask=";
    long long subtask = 0;
    for (int i = 1; i < argc; i++) {
        if (std::string(argv[i]).find(flag) == 0) subtask = std::atoi(argv[i] + flag.size());
    }
    std::ios::sync_with_stdio(false);
    jury::load_input(std::cin);
    try {
        jury::validate(subtask);
    } catch (const jury::BadInput& bad) {
        std::cerr << bad.cause << '\n';
        return 43;
    }
    return 42;
}
