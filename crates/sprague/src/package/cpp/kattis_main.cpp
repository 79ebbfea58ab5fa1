// Takes the paths of the input, the jury's answer and the feedback folder, and reads the output.
// Exits with 42 for a right output, 43 for a wrong one, and 1 if the jury is at fault.
int main(int argc, char** argv) {
    if (argc < 4) {
        std::cerr << "usage: check INPUT ANSWER FEEDBACK_FOLDER < OUTPUT\n";
        return 1;
    }
    std::ios::sync_with_stdio(false);
    const jury::Verdict verdict = jury::check(argv[1], argv[2], std::cin);
    std::ofstream(std::string(argv[3]) + "/judgemessage.txt") << jury::MESSAGES[verdict] << '\n';
    return verdict == jury::FAULT ? 1 : verdict == jury::WRONG ? 43 : 42;
}
