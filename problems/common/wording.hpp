// Text in both languages, in which {0}, {1}, ... stand for values.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "grid.hpp"

namespace maze {

struct Wording {
    std::string_view en;
    std::string_view zh;
};

using Language = std::string_view Wording::*;

// A number, a cell or a word that lives elsewhere. Owning no string keeps compiling quick.
class Value {
public:
    Value() = default;
    Value(int number) : number_(number) {}
    Value(long long number) : number_(number) {}
    Value(std::size_t number) : number_(static_cast<long long>(number)) {}
    Value(Cell cell) : cell_(cell), is_cell_(true) {}
    Value(std::string_view word) : word_(word) {}

    explicit operator std::string() const {
        if (!word_.empty()) {
            return std::string(word_);
        }
        return is_cell_ ? to_text(cell_) : std::to_string(number_);
    }

private:
    long long number_ = 0;
    Cell cell_;
    bool is_cell_ = false;
    std::string_view word_;
};

using Values = std::array<Value, 5>;

template <typename List = Values>
std::string fill_in(std::string_view pattern, const List& values) {
    std::string text;
    for (std::size_t brace = pattern.find('{'); brace != pattern.npos; brace = pattern.find('{')) {
        text += pattern.substr(0, brace);
        text += std::string(values.at(static_cast<std::size_t>(pattern[brace + 1] - '0')));
        pattern.remove_prefix(pattern.find('}') + 1);
    }
    return text.append(pattern);
}

struct Phrase {
    Wording wording;
    Values values{};

    std::string in(Language language) const { return fill_in(wording.*language, values); }
};

}  // namespace maze
