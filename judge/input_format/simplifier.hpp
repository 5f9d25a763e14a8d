#pragma once

#include <mutex>

#include "input_format/layout.hpp"

namespace judge::input_format {

// The simpler forms of a valid input, the boldest first. Each keeps the format as far as the input
// itself does, and is shorter or else earlier in the alphabet, so shrinking ends. Any number of
// threads may use it.
class Simplifier {
public:
    Simplifier(Format format, std::string input);
    Simplifier(const Simplifier&) = delete;  // its moves point into it
    Simplifier& operator=(const Simplifier&) = delete;

    bool fits() const { return layout_.has_value(); }
    // Empty past the last.
    std::optional<std::string> at(size_t number);

    using Move = std::function<std::string()>;

private:
    Format format_;
    std::optional<Layout> layout_;
    std::mutex mutex_;
    std::vector<Move> moves_;
    size_t moves_tried_ = 0;
    std::vector<size_t> good_moves_;
    std::set<size_t> seen_;  // hashes
};

// Those that take items out, and keep counts and indices in step.
std::vector<Simplifier::Move> removals(const Format& format, const Layout& layout);
// Those that make values plainer.
std::vector<Simplifier::Move> value_moves(const Format& format, const Layout& layout);

}  // namespace judge::input_format
