// An output validator that compares line by line. Letter case and layout count. Blanks at a line's
// end and empty last lines do not. It takes the tolerances of the default validator.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

namespace {

const char* const kBlanks = " \t\v\f\r";

// Negative for none.
double absolute_tolerance = -1;
double relative_tolerance = -1;

// Past its end, a file has empty lines.
bool read_line(std::istream& file, std::string& line) {
    line.clear();
    const bool is_there = static_cast<bool>(std::getline(file, line));
    line.erase(line.find_last_not_of(kBlanks) + 1);
    return is_there;
}

// The next run of blanks, or of other characters.
std::string take_run(const std::string& line, size_t& at) {
    const size_t start = at;
    const bool is_blank = line.substr(at, 1).find_first_of(kBlanks) == 0;
    at = std::min(line.size(),
                  is_blank ? line.find_first_not_of(kBlanks, at) : line.find_first_of(kBlanks, at));
    return line.substr(start, at - start);
}

bool read_number(const std::string& word, long double& value) {
    if (word.empty() || word.size() > 4096 ||
        word.find_first_not_of("0123456789+-.eE") != std::string::npos) {
        return false;
    }
    char* end = nullptr;
    value = std::strtold(word.c_str(), &end);
    return *end == '\0' && std::isfinite(value);
}

bool is_close(const std::string& found, const std::string& expected) {
    long double got = 0;
    long double wanted = 0;
    if (!read_number(found, got) || !read_number(expected, wanted)) {
        return false;
    }
    const long double error = std::abs(got - wanted);
    return error <= absolute_tolerance ||
           (relative_tolerance >= 0 && error <= relative_tolerance * std::abs(wanted));
}

bool agree(const std::string& found, const std::string& expected) {
    size_t in_found = 0;
    size_t in_expected = 0;
    while (in_found < found.size() || in_expected < expected.size()) {
        const std::string got = take_run(found, in_found);
        const std::string wanted = take_run(expected, in_expected);
        if (got != wanted && !is_close(got, wanted)) {
            return false;
        }
    }
    return true;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 4) {
        return 1;
    }
    for (int i = 4; i + 1 < argc; ++i) {
        const std::string flag = argv[i];
        if (flag == "float_tolerance" || flag == "float_absolute_tolerance") {
            absolute_tolerance = std::strtod(argv[i + 1], nullptr);
        }
        if (flag == "float_tolerance" || flag == "float_relative_tolerance") {
            relative_tolerance = std::strtod(argv[i + 1], nullptr);
        }
    }
    std::ios::sync_with_stdio(false);
    std::ifstream answer(argv[2]);
    if (!answer) {
        return 1;
    }
    std::string found;
    std::string expected;
    for (size_t line = 1;; ++line) {
        const bool has_output = read_line(std::cin, found);
        if (!read_line(answer, expected) && !has_output) {
            return 42;
        }
        if (found != expected && !agree(found, expected)) {
            std::ofstream(std::string(argv[3]) + "/judgemessage.txt")
                << "line " << line << " differs\n";
            return 43;
        }
    }
}
