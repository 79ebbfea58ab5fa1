namespace jury {
// The next line of standard input, ready for a file's name.
std::string read_folder() {
    std::string line;
    std::getline(std::cin, line);
    if (!line.empty() && line.back() == '\r') line.pop_back();
    return line.empty() || line.back() == '/' || line.back() == '\\' ? line : line + '/';
}
}  // namespace jury

// Reads the test's folder and the contestant's, a line each. The last line it prints is the score.
// If the jury is at fault, it prints no score and exits with 1.
int main() {
    const std::string test = jury::read_folder(), work = jury::read_folder();
    std::ifstream output(work + THEMIS_OUTPUT, std::ios::binary);
    const jury::Verdict verdict =
        output ? jury::check(test + THEMIS_INPUT, test + THEMIS_OUTPUT, output) : jury::WRONG;
    std::cout << jury::MESSAGES[verdict] << '\n';
    if (verdict == jury::FAULT) return 1;
    std::cout << (verdict == jury::ACCEPTED ? "1.0" : "0.0") << '\n';
}
