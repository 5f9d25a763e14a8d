// Compares as Moodle's VPL does. The answer holds a case's outputs, parted by a line "--- or ---":
//   numbers     the output's numbers must be these; with a * in front, its last ones
//   "text"      exactly this text; with a * in front, at the output's end
//   /pattern/i  a POSIX regular expression is found in it; the flags are i and m
//   else        the output's last words must be these, in any letter case
#include <regex.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

using std::string;

string trimmed(const string& text) {
    const size_t first = text.find_first_not_of(" \t\r\n");
    return first == string::npos ? ""
                                 : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::vector<string> words_in(string text) {
    for (char& c : text) {
        const auto byte = static_cast<unsigned char>(c);
        c = byte > 127 || std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
    }
    std::istringstream stream(text);
    return {std::istream_iterator<string>(stream), {}};
}

// `rest` gets all that is no number.
std::vector<string> numbers_in(const string& text, string& rest) {
    std::vector<string> numbers;
    for (size_t at = 0; at < text.size();) {
        const size_t end = std::min(text.find_first_not_of("0123456789+-.eE", at), text.size());
        const string run = text.substr(at, end - at);
        char* stop = nullptr;
        std::strtod(run.c_str(), &stop);
        const auto length = static_cast<size_t>(stop - run.c_str());
        if (length == 0) {
            rest += text[at];
        } else {
            numbers.push_back(run.substr(0, length));
        }
        at += std::max<size_t>(length, 1);
    }
    return numbers;
}

bool is_same_number(const string& wanted, const string& got) {
    const long double want = std::strtold(wanted.c_str(), nullptr);
    const long double have = std::strtold(got.c_str(), nullptr);
    if (wanted.find_first_of(".eE") == string::npos) {
        return got.find_first_of(".eE") >= got.size() - 1 && want == have;
    }
    return std::abs(want - have) < 0.0001L * (want == 0 ? 1 : std::abs(want));
}

bool has_pattern(const string& expected, const string& output) {
    const size_t end = expected.rfind('/');
    const string flags = expected.substr(end);
    regex_t pattern;
    if (regcomp(&pattern, expected.substr(1, end - 1).c_str(),
                REG_EXTENDED | (flags.find('i') != string::npos ? REG_ICASE : 0) |
                    (flags.find('m') != string::npos ? REG_NEWLINE : 0)) != 0) {
        std::exit(1);  // a fault of the problem
    }
    return regexec(&pattern, output.c_str(), 0, nullptr, 0) == 0;
}

bool fits(string expected, string output) {
    if (expected.starts_with('/') && expected.rfind('/') != 0) {
        return has_pattern(expected, output);
    }
    const bool at_end = expected.starts_with('*');
    const string plain = expected.substr(at_end ? 1 : 0);
    if (plain.size() > 1 && plain.starts_with('"') && plain.ends_with('"')) {
        expected = plain.substr(1, plain.size() - 2);
        if (!expected.ends_with('\n') && output.ends_with('\n')) {
            output.pop_back();
        }
        return at_end ? output.ends_with(expected) : output == expected;
    }
    string rest;
    if (const std::vector<string> wanted = numbers_in(plain, rest); trimmed(rest).empty()) {
        const std::vector<string> got = numbers_in(output, rest);
        return (at_end ? got.size() >= wanted.size() : got.size() == wanted.size()) &&
               std::equal(wanted.rbegin(), wanted.rend(), got.rbegin(), is_same_number);
    }
    const std::vector<string> wanted = words_in(expected);
    const std::vector<string> got = words_in(output);
    return got.size() >= wanted.size() && std::equal(wanted.rbegin(), wanted.rend(), got.rbegin());
}

int main(int /*argc*/, char** argv) {
    const string output(std::istreambuf_iterator<char>(std::cin), {});
    std::ifstream answer(argv[2]);
    std::vector<string> choices(1);
    for (string line; std::getline(answer, line);) {
        if (line == "--- or ---") {
            choices.emplace_back();
        } else {
            choices.back() += line + '\n';
        }
    }
    for (const string& expected : choices) {
        if (fits(trimmed(expected), output)) {
            return 42;
        }
    }
    std::ofstream(string(argv[3]) + "/teammessage.txt")
        << "the output does not fit the expected one";
    std::ofstream(string(argv[3]) + "/teammessage.zh.txt") << "输出与期望的不符";
    return 43;
}
