#pragma once

#include "base/blob.hpp"

namespace judge {

struct LineSpan {
    Bytes start = 0;
    Bytes size = 0;  // without the line feed
};

// Calls `visit` with each line's number and span, and returns how many there are.
template <typename Visitor>
size_t scan_lines(const Blob& text, Visitor visit) {
    size_t count = 0;
    Bytes start = 0;
    Bytes offset = 0;
    text.for_each_chunk([&](std::string_view chunk) {
        for (size_t at = 0; (at = chunk.find('\n', at)) != std::string_view::npos; ++at) {
            visit(++count, LineSpan{start, offset + at - start});
            start = offset + at + 1;
        }
        offset += chunk.size();
    });
    if (start < text.size()) {
        visit(++count, LineSpan{start, text.size() - start});
    }
    return count;
}

}  // namespace judge
