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

void load_input(std::istream& file) {
    std::ostringstream all;
    all << file.rdbuf();
    input = all.str();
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
    return is_negative ? -value : value;
}

namespace jury {
std::string next_word(const std::string& text, std::size_t& at) {
    while (at < text.size() && (unsigned char)text[at] <= ' ') at++;
    const std::size_t start = at;
    while (at < text.size() && (unsigned char)text[at] > ' ') at++;
    return text.substr(start, at - start);
}
}  // namespace jury

long long next_choice(const char* choices) {
    const std::string word = jury::next_word(jury::input, jury::input_at), all = choices;
    long long place = 0;
    for (std::size_t at = 0; jury::next_word(all, at) != word; place++) {
        if (at == all.size()) reject("the input lacks a known word");
    }
    return place;
}

std::vector<long long> next_letters(const char* alphabet) {
    const std::string word = jury::next_word(jury::input, jury::input_at), all = alphabet;
    if (word.empty()) reject("the input ends too early");
    std::vector<long long> places;
    for (char letter : word) {
        if (all.find(letter) == std::string::npos) reject("the input has an unknown letter");
        places.push_back(all.find(letter));
    }
    return places;
}

bool next_is_end(const char* mark) {
    const std::string words = mark;
    std::size_t ahead = jury::input_at;
    if (jury::next_word(jury::input, ahead).empty()) return true;
    ahead = jury::input_at;
    for (std::size_t at = 0; at < words.size();) {
        if (jury::next_word(words, at) != jury::next_word(jury::input, ahead)) return false;
    }
    if (!words.empty()) jury::input_at = ahead;
    return !words.empty();
}
