// Compares as Moodle's VPL does. The answer holds a case's outputs, parted by a line "--- or ---":
//   "text"      exactly this text; with a * in front, at the output's end
//   /pattern/i  a POSIX regular expression is found in it; the flags are i and m
//   numbers     the output's numbers must be these; with a * in front, its last ones
//   else        the output's last words must be these, in any letter case
#include <regex.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

using std::string;

constexpr size_t kMaxOutput = size_t{256} * 1024;

string trimmed(const string& text) {
    const char* blanks = " \t\n\v\f\r";
    const size_t first = text.find_first_not_of(blanks);
    return first == string::npos ? ""
                                 : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<string> split(const string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<string>(stream), {}};
}

std::vector<string> words_in(string text) {
    for (char& c : text) {
        const auto byte = static_cast<unsigned char>(c);
        c = byte > 127 || std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
    }
    return split(text);
}

struct Number {
    std::optional<long> integer;
    double value = 0;
};

// VPL asks only that a stream reads the word to its end. So "-" is 0, and "1-2" is no number.
std::optional<Number> number_of(const string& word) {
    if (word == "." || word.find_first_of("0123456789+-.") != 0) {
        return std::nullopt;
    }
    if (long integer = 0; (std::istringstream(word) >> integer).eof()) {
        return Number{integer, static_cast<double>(integer)};
    }
    Number real;
    return (std::istringstream(word) >> real.value).eof() ? std::optional(real) : std::nullopt;
}

std::vector<Number> numbers_in(const string& text) {
    std::vector<Number> numbers;
    size_t end = 0;
    for (size_t start = 0; (start = text.find_first_of("0123456789+-.", end)) != string::npos;) {
        end = text.find_first_not_of("0123456789+-.eE", start);
        if (const std::optional<Number> number = number_of(text.substr(start, end - start))) {
            numbers.push_back(*number);
        }
    }
    return numbers;
}

bool has_only_numbers(string text) {
    std::replace(text.begin(), text.end(), '*', ' ');
    const std::vector<string> words = split(text);
    return std::all_of(words.begin(), words.end(),
                       [](const string& word) { return number_of(word).has_value(); });
}

bool is_same_number(const Number& wanted, const Number& got) {
    if (wanted.integer) {
        return wanted.integer == got.integer;
    }
    return std::abs((wanted.value - got.value) / (wanted.value == 0 ? 1 : wanted.value)) < 0.0001;
}

bool has_pattern(const string& expected, const string& output) {
    const size_t end = expected.rfind('/');
    const string flags = expected.substr(end + 1);
    regex_t pattern;
    if (flags.find_first_not_of("im ") != string::npos ||
        regcomp(&pattern, expected.substr(1, end - 1).c_str(),
                REG_EXTENDED | (flags.find('i') != string::npos ? REG_ICASE : 0) |
                    (flags.find('m') != string::npos ? REG_NEWLINE : 0)) != 0) {
        std::cerr << "this is no pattern: " << expected << '\n';
        std::exit(1);  // a fault of the problem
    }
    return regexec(&pattern, output.c_str(), 0, nullptr, 0) == 0;
}

bool is_same_text(const string& wanted, string output, bool at_end) {
    if (!wanted.empty() && !wanted.ends_with('\n') && output.ends_with('\n')) {
        output.pop_back();
    }
    return at_end ? output.ends_with(wanted) : output == wanted;
}

bool fits(const string& expected, const string& output) {
    const bool at_end = expected.starts_with('*');
    const string plain = expected.substr(at_end ? 1 : 0);
    if (plain.size() > (at_end ? 2 : 1) && plain.starts_with('"') && plain.ends_with('"')) {
        return is_same_text(plain.substr(1, plain.size() - 2), output, at_end);
    }
    if (expected.size() > 2 && expected.starts_with('/') && expected.rfind('/') != 0) {
        return has_pattern(expected, output);
    }
    if (has_only_numbers(expected)) {
        const std::vector<Number> wanted = numbers_in(expected);
        const std::vector<Number> got = numbers_in(output);
        return (at_end ? got.size() >= wanted.size() : got.size() == wanted.size()) &&
               std::equal(wanted.rbegin(), wanted.rend(), got.rbegin(), is_same_number);
    }
    const std::vector<string> wanted = words_in(expected);
    const std::vector<string> got = words_in(output);
    return got.size() >= wanted.size() && std::equal(wanted.rbegin(), wanted.rend(), got.rbegin());
}

int reject(const string& feedback, const char* english, const char* chinese) {
    std::ofstream(feedback + "/teammessage.txt") << english;
    std::ofstream(feedback + "/teammessage.zh.txt") << chinese;
    return 43;
}

int main(int /*argc*/, char** argv) {
    string output(std::istreambuf_iterator<char>(std::cin), {});
    // VPL reads from a terminal, where the end of a line takes two bytes.
    const auto lines = static_cast<size_t>(std::count(output.begin(), output.end(), '\n'));
    if (output.size() + lines > kMaxOutput) {
        return reject(argv[3], "the output is longer than 256 KiB", "输出超过 256 KiB");
    }
    if (lines == 0) {
        std::replace(output.begin(), output.end(), '\r', '\n');
    }
    std::erase(output, '\r');

    std::ifstream answer(argv[2]);
    std::vector<string> choices(1);
    for (string line; std::getline(answer, line);) {
        if (line == "--- or ---") {
            choices.emplace_back();
        } else {
            choices.back() += line + '\n';
        }
    }
    bool is_right = false;
    for (const string& expected : choices) {  // all of them, so that a bad pattern always shows
        is_right |= fits(trimmed(expected), output);
    }
    return is_right
               ? 42
               : reject(argv[3], "the output does not fit the expected one", "输出与期望的不符");
}
