#include "input_format/simplifier.hpp"

#include "input_format/rules.hpp"

namespace judge::input_format {

Simplifier::Simplifier(Format format, std::string input) : format_(std::move(format)) {
    if (!widen(format_, input)) {
        layout_ = lay_out(format_, std::move(input));
    }
    if (layout_) {
        moves_ = removals(format_, *layout_);
        std::ranges::move(value_moves(format_, *layout_), std::back_inserter(moves_));
    }
}

std::optional<std::string> Simplifier::at(size_t number) {
    const std::lock_guard lock(mutex_);
    if (number < good_moves_.size()) {
        return moves_[good_moves_[number]]();
    }
    while (layout_ && moves_tried_ < moves_.size()) {
        std::string text = moves_[moves_tried_++]();
        const std::string& input = layout_->text;
        if ((text.size() < input.size() || (text.size() == input.size() && text < input)) &&
            seen_.insert(std::hash<std::string>()(text)).second && !misfit_of(format_, text)) {
            good_moves_.push_back(moves_tried_ - 1);
            if (number < good_moves_.size()) {
                return text;
            }
        }
    }
    return std::nullopt;
}

}  // namespace judge::input_format
