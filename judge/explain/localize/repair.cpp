#include "explain/localize/repair.hpp"

namespace judge::explain {

void Repair::add_failure(const TrialOutcome& before, const TrialOutcome& after) {
    // Undefined behaviour may turn out otherwise in another build.
    is_refuted_ |= before.has_passed;
    passes_failure_ = after.has_passed;
    mends_first_lines_ &= before.nearness.has_value();
    gives_form_ &= before.nearness && !before.nearness->has_form;
    drops_strays_ &= before.nearness.has_value();
    compare(before, after);
}

void Repair::add(Case::Origin origin, const TrialOutcome& before, const TrialOutcome& after) {
    const bool is_fresh = origin == Case::Origin::kFresh;
    fresh_tried += is_fresh ? 1 : 0;
    fresh_failed += is_fresh && !after.has_passed ? 1 : 0;
    fails_a_test_ |= !is_fresh && !after.has_passed;
    compare(before, after);
}

void Repair::compare(const TrialOutcome& before, const TrialOutcome& after) {
    answers_.insert(after.answer);
    if (after.has_passed) {
        answers_given_.insert(after.answer);
    }
    if (before.has_passed) {
        breaks_one_ |= !after.has_passed;
        drops_strays_ = false;
        return;
    }
    ++failing;
    mended += after.has_passed ? 1 : 0;
    if (!before.nearness) {
        return;
    }
    ++measured;
    const std::optional<Nearness> now =
        after.has_passed ? Nearness{.first_wrong_line = SIZE_MAX, .has_form = true}
                         : after.nearness;
    mends_first_lines_ &= now && now->first_wrong_line > before.nearness->first_wrong_line &&
                          now->line_gap <= before.nearness->line_gap;
    line_gaps_ += now ? now->line_gap : 0;
    gives_form_ &= now && now->has_form;
    drops_strays_ &= now && now->stray_characters < before.nearness->stray_characters;
}

RepairStage Repair::stage() const {
    // Changes in several places often pass a few tests by luck, and some of them may be idle.
    if (is_refuted_ ||
        (edit->places > 1 && (!passes_failure_ || fails_a_test_ || fresh_failed != 0))) {
        return RepairStage::kNone;
    }
    if (passes_failure_ && !fails_a_test_) {
        return fresh_failed == 0 ? RepairStage::kAll : RepairStage::kTests;
    }
    if (breaks_one_) {
        return RepairStage::kNone;
    }
    // Whatever wrecks a program may make it give one answer, such as an empty list, on every input.
    const bool knows_one_answer =
        answers_given_.size() == 1 && answers_.size() > 2 && !edit->is_of_printing;
    if (passes_failure_ && mended > 1 && !knows_one_answer) {
        return RepairStage::kSeveral;
    }
    if (passes_failure_ && edit->removes_foreign_text) {
        return RepairStage::kFailure;
    }
    if (mends_first_lines_) {
        return RepairStage::kFirstLine;
    }
    if (gives_form_ && edit->is_of_printing) {
        return RepairStage::kForm;
    }
    return drops_strays_ && edit->removes_foreign_text && edit->lines.size() == 1
               ? RepairStage::kStrayText
               : RepairStage::kNone;
}

bool Repair::has_hope() const {
    return stage() != RepairStage::kNone ||
           (!is_refuted_ && !breaks_one_ && passes_failure_ && edit->places == 1);
}

bool Repair::counts() const {
    return stage() >= RepairStage::kFailure || (stage() != RepairStage::kNone && measured > 1);
}

bool Repair::is_better_than(const Repair& other) const {
    const auto rank = [](const Repair& repair) {
        const auto lines = std::ssize(repair.edit->lines);
        // Of removals that mend only a part, the widest leaves the least unsaid.
        return std::tuple(-static_cast<int>(repair.stage()),
                          repair.is_whole() ? static_cast<std::ptrdiff_t>(repair.fresh_failed)
                                            : -static_cast<std::ptrdiff_t>(repair.mended),
                          repair.stage() == RepairStage::kFirstLine ? repair.line_gaps_ : 0,
                          repair.edit->rarity,
                          repair.stage() == RepairStage::kFailure ? -lines : lines);
    };
    return rank(*this) < rank(other);
}

}  // namespace judge::explain
