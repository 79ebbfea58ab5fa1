namespace jury {
enum Verdict { ACCEPTED, WRONG, FAULT };
const char* const MESSAGES[] = {
    "The output is right.",
    "The output is not the right answer, with a winning move where one is asked for.",
    "The jury's input or answer is missing or wrong.",
};

// The jury's output and then the contestant's. Each is a space, its tokens with a space after
// each, and a line end.
std::string outputs;
// Every run of digits in them: where it starts, and its value.
std::vector<unsigned> number_starts;
std::vector<long long> numbers;

// Gives the place of the line end, or -1 if the tokens take more than `room`.
long long add_output(std::istream& file, std::size_t room) {
    const std::size_t start = outputs.size();
    std::streambuf& bytes = *file.rdbuf();
    outputs += ' ';
    for (int c = bytes.sbumpc(); c >= 0 && outputs.size() - start <= room; c = bytes.sbumpc()) {
        if (!is_space(c) || outputs.back() != ' ') outputs += is_space(c) ? ' ' : char(c);
    }
    const bool fits = outputs.size() - start <= room;
    if (!fits) outputs.resize(start + 1);
    outputs += outputs.back() == ' ' ? "\n" : " \n";
    return fits ? (long long)outputs.size() - 1 : -1;
}

void find_numbers() {
    for (std::size_t at = 0; at < outputs.size(); at++) {
        if (!is_digit(outputs[at])) continue;
        std::size_t start = at;
        number_starts.push_back(start);
        numbers.push_back(digits(outputs, at));
        while (outputs[--start] == '-') numbers.back() = -numbers.back();
    }
}

// The jury's answer is checked like the contestant's, and never compared with it.
Verdict check(const std::string& input_path, const std::string& answer_path, std::istream& output) {
    std::ifstream input_file(input_path, std::ios::binary), answer(answer_path, std::ios::binary);
    if (!input_file || !answer) return FAULT;
    load_input(input_file);
    const long long answer_end = add_output(answer, 1 << 30);
    // Another move may need 20 characters where the jury's has one.
    const long long output_end = add_output(output, (1 << 22) + 11 * outputs.size());
    find_numbers();
    try {
        const std::vector<long long> ends = ::judge({1, answer_end + 2});
        if (std::count(ends.begin(), ends.end(), answer_end) == 0) return FAULT;
        return std::count(ends.begin(), ends.end(), output_end) > 0 ? ACCEPTED : WRONG;
    } catch (const BadInput&) {
        return FAULT;
    }
}
}  // namespace jury

long long match_gap(long long at) {
    if (at < 0 || jury::outputs[at - 1] == ' ') return at;
    return jury::outputs[at] == ' ' ? at + 1 : -1;
}

long long match_text(long long at, const char* text) {
    for (; *text != '\0' && at >= 0; text++) {
        at = jury::is_space(*text) ? match_gap(at) : jury::outputs[at] == *text ? at + 1 : -1;
    }
    return at;
}

long long match_number(long long at, long long number) {
    return at < 0 ? at : match_text(at, std::to_string(number).c_str());
}

long long number_place(long long at) {
    const std::vector<unsigned>& starts = jury::number_starts;
    return std::lower_bound(starts.begin(), starts.end(), at) - starts.begin();
}

long long number_at(long long place) {
    return place < (long long)jury::numbers.size() ? jury::numbers[place] : 0;
}

long long steps_to(long long first, long long second, long long wanted) {
    const auto distance = [](long long a, long long b) {
        return 0ULL + std::max(a, b) - std::min(a, b);
    };
    const unsigned long long step = distance(first, second), far = distance(first, wanted);
    const long long steps = std::min(far / std::max(step, 1ULL), 0ULL + LLONG_MAX);
    return (wanted > first) == (second > first) ? steps : -steps;
}
