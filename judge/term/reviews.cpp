#include "term/reviews.hpp"

#include <algorithm>

namespace judge::term {

std::optional<double> Review::points_on(const std::string& item, double most) const {
    const auto own = given.find(item);
    const auto adjustment = adjustments.find(item);
    if (own == given.end()) {
        return std::nullopt;
    }
    return std::clamp(
        own->second.points + (adjustment == adjustments.end() ? 0 : adjustment->second), 0.0, most);
}

HandMark hand_mark_of(const Review& review, const Rubric& rubric) {
    HandMark mark{review.user,    review.problem, review.submission, review.latest, {},
                  review.is_done, true,           review.is_released};
    for (const auto& [item, most] : rubric) {
        const std::optional<double> points = review.points_on(item, most);
        mark.points = points ? mark.points.value_or(0) + *points : mark.points;
        mark.fits_rubric = mark.fits_rubric && points && review.given.at(item).out_of == most;
    }
    return mark;
}

}  // namespace judge::term
