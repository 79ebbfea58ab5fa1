// The rest of this file is the same for every game.

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace jury {
// Why the input cannot be used.
struct BadInput {
    std::string cause;
};

std::string input;
std::size_t input_at = 0;

// A validator keeps each token as it should be spelt, with its numbers, until its item is checked.
bool keeps_tokens = false;
std::vector<std::string> tokens;
std::vector<long long> token_numbers;
// What the input should be, as far as it is checked.
std::string right_input;

void load_input(std::istream& file) {
    std::ostringstream all;
    all << file.rdbuf();
    input = all.str();
}

bool is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

// Empty at the end of the input.
std::string next_word() {
    while (input_at < input.size() && is_space(input[input_at])) input_at++;
    const std::size_t start = input_at;
    while (input_at < input.size() && !is_space(input[input_at])) input_at++;
    return input.substr(start, input_at - start);
}

long long keep(const std::string& token, long long number) {
    if (keeps_tokens) tokens.push_back(token);
    if (keeps_tokens) token_numbers.push_back(number);
    return number;
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Passes the digits at a place. A number that does not fit gives the largest that does.
long long digits(const std::string& text, std::size_t& at) {
    long long value = 0;
    for (; is_digit(text[at]); at++) {
        int digit = text[at] - '0';
        value = value > (LLONG_MAX - digit) / 10 ? LLONG_MAX : value * 10 + digit;
    }
    return value;
}
}  // namespace jury

void reject(const char* cause) {
    throw jury::BadInput{cause};
}

long long next_number() {
    std::size_t& at = jury::input_at;
    while (at < jury::input.size() && !jury::is_digit(jury::input[at])) at++;
    if (at == jury::input.size()) reject("the input ends too early");
    bool is_negative = at > 0 && jury::input[at - 1] == '-';
    long long value = jury::digits(jury::input, at);
    if (value == LLONG_MAX && jury::input.compare(at - 19, 19, std::to_string(value)) != 0) {
        reject("the input has too large a number");
    }
    if (is_negative) value = -value;
    return jury::keeps_tokens ? jury::keep(std::to_string(value), value) : value;
}

long long next_choice(const char* choices) {
    const std::string word = jury::next_word();
    std::istringstream words(choices);
    std::string choice;
    for (long long place = 0; words >> choice; place++) {
        if (choice == word) return jury::keep(word, place);
    }
    throw jury::BadInput{"the input has an unknown word"};
}

std::vector<long long> next_letters(const char* letters) {
    const std::string word = jury::next_word(), alphabet = letters;
    if (word.empty()) reject("the input ends too early");
    std::vector<long long> places;
    for (char letter : word) {
        if (alphabet.find(letter) == std::string::npos) reject("the input has an unknown letter");
        places.push_back(alphabet.find(letter));
    }
    if (jury::keeps_tokens) {
        jury::tokens.push_back(word);
        jury::token_numbers.insert(jury::token_numbers.end(), places.begin(), places.end());
    }
    return places;
}

bool next_is_end(const char* mark) {
    const std::size_t start = jury::input_at;
    bool is_end = jury::next_word().empty();
    jury::input_at = start;
    if (!is_end && *mark != '\0') {
        std::istringstream words(mark);
        is_end = true;
        for (std::string word; is_end && words >> word;) is_end = jury::next_word() == word;
        if (!is_end) jury::input_at = start;
    }
    if (is_end && *mark != '\0') jury::right_input += std::string(mark) + '\n';
    return is_end;
}
