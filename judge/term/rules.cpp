#include "term/rules.hpp"

namespace judge::term {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemRules, is_draft, open_groups, has_hidden, feedback,
                                   max_score, is_quarantined, is_gone)

namespace {

Text unknown_problem_of(const Calendar& calendar, const CourseState& state) {
    std::vector<std::string> ids;
    ids.reserve(state.problems.size());
    for (const auto& [id, found] : state.problems) {
        ids.push_back(id);
    }
    return unknown_problem_in(calendar, ids);
}

// Why course.json as it is cannot replace the one in force. Empty if it can.
Text objection_to(const CourseState& state, const Rules& rules) {
    if (!state.fault.empty()) {
        return say("term.broken", state.fault);
    }
    if (state.course_file == rules.course_file) {
        return {};
    }
    if (state.course_file.empty()) {
        return say("term.file_missing");
    }
    const Calendar next = calendar_in(state.course_file);
    if (const std::vector<Rename> renames = new_renames(rules.calendar, next);
        !renames.empty() && state.problems.contains(renames.back().from) &&
        !state.problems.contains(renames.back().to)) {
        return say("term.broken", say("term.half_renamed", renames.back().from, renames.back().to));
    }
    // A slip in an id looks like this: one problem is unknown, and another is set free.
    const Text unknown = unknown_problem_of(next, state);
    const bool frees_one = std::ranges::any_of(state.problems, [&](const auto& problem) {
        return rules.calendar.of_problem(problem.first) != nullptr &&
               next.of_problem(problem.first) == nullptr;
    });
    return !unknown.empty() && frees_one ? say("term.broken", unknown) : Text();
}

}  // namespace

ProblemRules ProblemRules::of(const Problem& problem) {
    ProblemRules rules{
        .is_draft = problem.is_draft, .feedback = problem.feedback, .max_score = problem.max_score()};
    for (const problem::Group& group : problem.groups) {
        rules.has_hidden |= group.hidden;
        if (!group.hidden) {
            rules.open_groups.insert(group.name);
        }
    }
    return rules;
}

bool Rules::is_open(const std::string& problem, Timestamp now) const {
    const auto found = problems.find(problem);
    const Assignment* assignment = calendar.of_problem(problem);
    return found != problems.end() && !found->second.is_draft && !found->second.is_quarantined &&
           (assignment == nullptr || assignment->is_open(now));
}

bool Rules::has_hidden(const std::string& problem) const {
    const auto found = problems.find(problem);
    return found == problems.end() || found->second.has_hidden;
}

std::string Rules::packed() const {
    return pack_json({{"course_file", course_file}, {"problems", problems}});
}

Rules Rules::unpacked(std::string_view bytes) {
    const Json json = unpack_json(bytes);
    const std::string text = json.at("course_file");
    return {text, calendar_in(text), json.at("problems")};
}

Rules rules_after(Rules rules, const CourseState& state) {
    if (state.course_file != rules.course_file && objection_to(state, rules).empty()) {
        const Calendar next = calendar_in(state.course_file);
        for (const Rename& rename : new_renames(rules.calendar, next)) {
            if (auto moved = rules.problems.extract(rename.from)) {
                rules.problems[rename.to] = moved.mapped();
            }
        }
        rules.course_file = state.course_file;
        rules.calendar = next;
    }
    const bool is_in_doubt = !doubt_about(rules, state).empty();
    for (auto& [id, known] : rules.problems) {
        known.is_gone |= !state.problems.contains(id);
    }
    for (const auto& [id, found] : state.problems) {
        const auto [place, is_new] = rules.problems.try_emplace(id);
        ProblemRules& known = place->second;
        const bool is_stranger = is_new || known.is_gone || known.is_quarantined;
        known = found.value_or(known);
        known.is_gone = false;
        known.is_quarantined =
            is_stranger && (!found || (is_in_doubt && rules.calendar.of_problem(id) == nullptr));
    }
    return rules;
}

Text doubt_about(const Rules& rules, const CourseState& state) {
    const Text objection = objection_to(state, rules);
    return objection.empty() ? unknown_problem_of(rules.calendar, state) : objection;
}

std::vector<Rename> new_renames(const Calendar& before, const Calendar& after) {
    std::vector<Rename> renames = after.renames;
    std::erase_if(renames,
                  [&](const Rename& one) { return std::ranges::count(before.renames, one) != 0; });
    return renames;
}

}  // namespace judge::term
