#pragma once

#include <string>
#include <vector>

#include "base/blob.hpp"
#include "base/json.hpp"
#include "check/judgement.hpp"
#include "report/display.hpp"

namespace judge::report {

// At most `height` numbered lines of a text, cut to the display's width. They lie round `mark`,
// whose word is pointed at, or at the start if there is no mark. It needs little memory, however
// big the text or long its lines.
std::string render_excerpt(const Display& display, const Blob& text, check::Place mark,
                           size_t height, size_t lines_before = 0);

// The same lines as data, with the bytes as they came. A very long line is cut round its mark.
struct Excerpt {
    struct Line {
        size_t number = 0;
        bool marked = false;
        std::string before, word, after;  // a line that is not marked is all in `before`
    };
    Text above;  // what is left out, if anything
    std::vector<Line> lines;
    Text below;
};
Excerpt excerpt_of(const Blob& text, check::Place mark, size_t height, size_t lines_before = 0);
// Marks a whole line, and no word in it.
Excerpt source_excerpt(std::string_view source, size_t line, size_t height);

// The data of the template "listing".
Json listing_data(const Excerpt& excerpt, Locale locale);

}  // namespace judge::report
