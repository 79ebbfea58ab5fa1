// Takes the paths of the input, the contestant's output and the jury's answer, as testlib does.
// Exits with 0 for a right output, 1 for a wrong one, and 3 if the jury is at fault.
int main(int argc, char** argv) {
    if (argc < 4) {
        std::cerr << "usage: checker INPUT OUTPUT ANSWER\n";
        return 3;
    }
    std::ifstream output(argv[2], std::ios::binary);
    const jury::Verdict verdict = output ? jury::check(argv[1], argv[3], output) : jury::WRONG;
    std::cerr << jury::MESSAGES[verdict] << '\n';
    return verdict == jury::FAULT ? 3 : verdict == jury::WRONG ? 1 : 0;
}
