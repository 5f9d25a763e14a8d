#include "explain/localize/suspects.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/frames.hpp"
#include "explain/hints/added_statement.hpp"
#include "explain/localize/checked_run.hpp"
#include "explain/localize/repair_search.hpp"

namespace judge::explain {
namespace {

// On more, a program that passes a limit is slow and not stuck, and no small edit will do.
constexpr Bytes kLargestSlowInputToMend = 4 * kKiB;

Text what_it_passes(const Repair& repair, const Case& failure) {
    const Text tests = say(failure.origin == Case::Origin::kExample ? "suspect.example_and_tests"
                                                                    : "suspect.tests");
    if (repair.stage() == RepairStage::kTests) {
        return say("suspect.passes_but", tests);
    }
    if (repair.fresh_tried == 1) {
        return say("suspect.passes_one_fresh", tests);
    }
    return repair.fresh_tried == 0 ? say("suspect.passes", tests)
                                   : say("suspect.passes_fresh", tests, repair.fresh_tried);
}

Text what_it_does(const Repair& repair, const Case& failure, bool is_lab) {
    switch (repair.stage()) {
        case RepairStage::kForm:
            return say("repair.form", repair.measured);
        case RepairStage::kFirstLine:
            return say("repair.first_line", repair.measured);
        case RepairStage::kSeveral:
            return say(is_lab                                     ? "repair.tests"
                       : failure.origin == Case::Origin::kExample ? "repair.example"
                                                                  : "repair.inputs",
                       repair.mended, repair.failing);
        default:
            break;
    }
    const size_t others = repair.edit->places - 1;
    const Text passes = what_it_passes(repair, failure);
    if (others > 1) {
        return say("repair.also_in_several", others, passes);
    }
    return others == 1 ? say("repair.also_in_one", passes) : passes;
}

Text evidence_of(const Repair& repair, const Case& failure, const EditableSource& editable) {
    const mutate::Edit& edit = *repair.edit;
    const bool is_shared = edit.places == 1 && edit.lines.front() != edit.lines.back();
    if (repair.stage() == RepairStage::kStrayText) {
        return say("repair.stray_text", repair.measured);
    }
    if (repair.stage() == RepairStage::kFailure) {
        return say(is_shared ? "suspect.foreign_texts" : "suspect.foreign_text",
                   say(failure.origin == Case::Origin::kExample ? "suspect.on_example"
                                                                : "suspect.on_a_test"));
    }
    const Text effect = what_it_does(repair, failure, editable.is_lab());
    return on_added_statement(editable.files()[edit.file].read, edit, effect)
        .value_or(say("suspect.edit." + code_of(edit.kind) + (is_shared ? "s" : ""), effect));
}

// Another number may pass every test by reading outside an array. Where there is a choice, a
// checked build is asked.
void drop_lucky(std::vector<Repair>& repairs, const EditableSource& editable, const Case& failure,
                const Effort& effort) {
    const auto is_lucky = [&](const Repair& repair) {
        const FaultKind kind = repair.edit->kind;
        if (!repair.is_whole() || (kind != FaultKind::kConstant && kind != FaultKind::kIndex &&
                                   kind != FaultKind::kStart)) {
            return false;
        }
        Revision& revision = editable.revision();
        const compile::Build build = build_checked(revision.engine(), editable.with(*repair.edit));
        const std::optional<sandbox::Facts> facts =
            build.program ? run_with_room(revision, editable.language(), build.program->request({}),
                                          failure.data, effort.stop)
                          : std::nullopt;
        return facts && contains(engine::sanitizer_output(facts->output), "==ERROR: Address");
    };
    if (repairs.size() > 1 && editable.language().checked && !editable.is_lab()) {
        std::vector<Repair> sound;
        std::ranges::remove_copy_if(repairs, std::back_inserter(sound), is_lucky);
        if (!sound.empty()) {
            repairs = std::move(sound);
        }
    }
}

}  // namespace

EditSuspects suspects_by_edits(const EditableSource& editable, Inputs& inputs, const Result& result,
                               const engine::TestCase* example, const Effort& effort) {
    if (editable.files().empty()) {
        return {};
    }
    effort.report(say("suspect.searching"));
    const Cases cases = cases_for(inputs, result, example, effort);
    const bool is_slow = result.verdict == Verdict::kTLE || result.verdict == Verdict::kMLE;
    if (!cases.failure || (is_slow && given_size(cases.failure->data) > kLargestSlowInputToMend)) {
        return {};
    }
    const mutate::AnswerLines answers = cases.answer_lines();
    std::vector<mutate::Edit> edits;
    for (size_t file = 0; file < editable.files().size() && edits.size() < mutate::kMaxEdits;
         ++file) {
        for (mutate::Edit& edit : mutate::edits_of(editable.files()[file].read, answers)) {
            edit.file = file;
            // A lab has no stored output for words to be foreign to.
            if (!editable.is_lab() || !edit.removes_foreign_text) {
                edits.push_back(std::move(edit));
            }
        }
    }
    std::vector<Suspect> suspects;
    FoundRepairs found = find_repairs(editable, edits, cases, result, effort);
    drop_lucky(found.repairs, editable, *cases.failure, effort);
    for (const Repair& repair : found.repairs) {
        const mutate::Edit& edit = *repair.edit;
        for (const size_t line : edit.lines) {
            Suspect suspect = editable.suspect_at({edit.file, line}, edit.kind,
                                                  evidence_of(repair, *cases.failure, editable));
            suspect.is_partial = !repair.is_whole();
            suspect.edit =
                mutate::edited_lines(editable.files()[edit.file].read.code.source(), edit);
            const auto is_known = [&](const Suspect& known) { return known.is_same_line(suspect); };
            if (std::ranges::none_of(suspects, is_known)) {
                suspects.push_back(std::move(suspect));
            }
        }
    }
    if (found.was_cut_short) {
        return {std::move(suspects), Shortfall::kCutShort};
    }
    return {suspects, suspects.empty() ? std::optional(Shortfall::kFoundNothing) : std::nullopt};
}

std::optional<Suspect> suspect_of(const Crash& crash, const Source& source) {
    if (crash.line == 0) {
        return std::nullopt;
    }
    return Suspect{.file = crash.file.empty() ? source.name : crash.file,
                   .line = crash.line,
                   .kind = FaultKind::kCrash,
                   .source_line = crash.source_line,
                   .message = crash.message};
}

std::vector<Suspect> best_suspects(std::vector<Suspect> by_edits,
                                   const std::optional<Suspect>& observed) {
    by_edits.resize(std::min(by_edits.size(), kMaxSuspects));
    if (!observed) {
        return by_edits;
    }
    const auto same = std::ranges::find_if(
        by_edits, [&](const Suspect& other) { return other.is_same_line(*observed); });
    if (same != by_edits.end()) {
        // Two kinds of evidence meet there.
        std::rotate(by_edits.begin(), same, same + 1);
    } else {
        by_edits.resize(std::min(by_edits.size(), kMaxSuspects - 1));
        by_edits.insert(std::ranges::find(by_edits, true, &Suspect::is_partial), *observed);
    }
    return by_edits;
}

}  // namespace judge::explain
