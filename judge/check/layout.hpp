#pragma once

#include "check/compare.hpp"

namespace judge::check {

// Where blanks or line breaks first differ.
struct LayoutFault {
    Difference at;
    size_t line = 0;       // of the output
    std::string found;     // the next token of the output, fit to be shown
    std::string expected;  // and that of the answer
    bool is_only_fault = false;
};

Text describe_layout(const Blob& output, const Blob& answer, const LayoutFault& fault);

}  // namespace judge::check
