#pragma once

// Follows an input through a format's shape. The rules on values are left to the listener.

#include "base/text.hpp"
#include "input_format/format.hpp"

namespace judge::input_format {

struct Value {
    FieldId field = 0;
    std::string_view text;  // in the input; for a tally, the empty text where its items start
    Number number = 0;      // or a length
    size_t position = 0;    // see kPosition
    size_t line = 0;
};

// Where an input leaves its format.
struct Misfit {
    size_t line = 0;
    Text reason;
};

class Listener {
public:
    virtual ~Listener() = default;

    // An open repeat's tally comes after its rows.
    virtual void on_value(const Value& value) = 0;
    // An item of a list or a repeat starts here, with the blanks before it. One more call, with the
    // position after the last, gives the end. Among nested values no blanks are included.
    virtual void on_item(const Count& /*count*/, size_t /*position*/, const char* /*start*/) {}
    // All the values of these fields that belong together have come: a list's, or a repeat's.
    virtual void on_group_end(FieldId /*field*/, size_t /*line*/) {}
    virtual void on_repeat_end(const Item& /*repeat*/, size_t /*line*/) {}
    // After each row of a repeat of lines, and at the end of the input.
    virtual void on_case_end(size_t /*line*/) {}
};

std::optional<Misfit> read(const Format& format, std::string_view input, Listener& listener);

// Takes the next word off the front. Empty if there is none.
std::string_view take_word(std::string_view& line);
size_t count_words(std::string_view line);

}  // namespace judge::input_format
