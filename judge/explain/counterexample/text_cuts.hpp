#pragma once

// Shorter forms of a text that has no known format. Only shapes that a cut cannot break are cut.

#include <optional>
#include <string>
#include <vector>

namespace judge::explain {

class TextCuts {
public:
    // Rows under a first line that has separators, as in a CSV file.
    static TextCuts of_table(std::string_view text);
    // Lines, words or letters of a text with no digit, bracket or grid in it.
    static TextCuts of_prose(std::string_view text);
    // Lines under a first line of words, where no line is a number that may count the others.
    static TextCuts of_records(std::string_view text);

    // False if the text has another shape.
    bool fits() const { return !pieces_.empty(); }
    // The `number`th, from 0, with the largest cuts first. At least one piece is always left.
    std::optional<std::string> at(size_t number) const;
    std::string reversed() const;

private:
    static TextCuts of_lines(std::string_view text, bool keeps_first);

    std::string head_;
    std::vector<std::string> pieces_;
    std::string separator_;
    std::string tail_;
};

}  // namespace judge::explain
