#include "engine/clipping.hpp"

#include "base/lines.hpp"

namespace judge::engine {
namespace {

// Both are more than any view shows, so that the views still see that there is more.
constexpr size_t kLinesEachSide = 32;
constexpr Bytes kBytesEachSide = 1000;

constexpr size_t kMostLinesAfter = 1'000'000;

}  // namespace

Blob Clipping::restored() const {
    return Blob::of(std::string(lines_before, '\n') + kept +
                    std::string(std::min(lines_after, kMostLinesAfter), '\n'));
}

Clipping clip(const Blob& text, check::Place mark, Bytes whole_up_to) {
    if (text.size() <= whole_up_to) {
        return {.kept = text.text(), .mark = mark};
    }
    Clipping clipping{.mark = mark, .is_cut = true};
    scan_lines(text, [&](size_t number, LineSpan span) {
        if (number + kLinesEachSide < mark.line) {
            ++clipping.lines_before;
        } else if (number > mark.line + kLinesEachSide) {
            ++clipping.lines_after;
        } else {
            const Bytes column = number == mark.line ? std::min<Bytes>(mark.column, span.size) : 0;
            const Bytes skipped = column - std::min(column, kBytesEachSide);
            std::string line(std::min(span.size, column + kBytesEachSide) - skipped, '\0');
            clipping.kept.append(text.read_at(span.start + skipped, line)).push_back('\n');
            clipping.mark.column -= skipped;
        }
    });
    return clipping;
}

bool may_be_clipped(const Blob& restored) {
    bool is_doubtful = false;
    scan_lines(restored, [&](size_t number, LineSpan span) {
        is_doubtful |= span.size == kBytesEachSide || (number > kLinesEachSide && span.size == 0);
    });
    return is_doubtful;
}

}  // namespace judge::engine
