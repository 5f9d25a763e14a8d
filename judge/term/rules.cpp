#include "term/rules.hpp"

namespace judge::term {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemRules, is_draft, open_groups, has_hidden, feedback,
                                   max_score, rubric, tests_from, is_quarantined, is_gone,
                                   last_course_file)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rename, from, to, at)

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
    if (is_file_lost(rules, state)) {
        return say("term.file_missing");
    }
    const Calendar next = calendar_in(state.course_file);
    if (const std::vector<Rename> renames = new_renames(rules, next.renames);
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
    ProblemRules rules{.is_draft = problem.is_draft,
                       .feedback = problem.feedback,
                       .max_score = problem.max_mark(),
                       .tests_from = problem.tests_from};
    for (const problem::RubricItem& item : problem.rubric) {
        rules.rubric[item.id] = item.points;
    }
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

const Rubric& Rules::rubric_of(const std::string& problem) const {
    static const Rubric kNone;
    const auto found = problems.find(problem);
    return found == problems.end() ? kNone : found->second.rubric;
}

std::string Rules::present_id(const std::string& problem) const {
    const auto found = problems.find(problem);
    return found != problems.end() && !found->second.is_gone ? problem : id_after(renames, problem);
}

std::vector<std::string> Rules::held_with(const std::string& problem, Timestamp now) const {
    const auto owner_of = [&](const auto& entry) {
        return entry.second.tests_from.empty() ? entry.first : present_id(entry.second.tests_from);
    };
    std::vector<std::string> ids{problem};
    if (const auto own = problems.find(problem); own != problems.end()) {
        const std::string owner = owner_of(*own);
        for (const auto& other : problems) {
            if (other.first != problem && owner_of(other) == owner && is_open(other.first, now)) {
                ids.push_back(other.first);
            }
        }
    }
    return ids;
}

std::string Rules::packed() const {
    return pack_json({{"course_file", course_file}, {"problems", problems}, {"renames", renames}});
}

Rules Rules::unpacked(std::string_view bytes) {
    Json json = unpack_json(bytes);
    for (Json& problem : json.at("problems")) {
        problem.emplace("rubric", Json::object());  // database schema 5 had none
    }
    const std::string text = json.at("course_file");
    Rules rules{text, calendar_in(text), json.at("problems"), json.at("renames")};
    for (const auto& [id, known] : rules.problems) {
        if (known.is_gone && !known.last_course_file.empty() &&
            rules.calendar.of_problem(id) == nullptr) {
            const Calendar last = calendar_in(known.last_course_file);
            if (const Assignment* assignment = last.of_problem(id)) {
                rules.calendar.retired.emplace_back(*assignment).problems = {id};
            }
        }
    }
    return rules;
}

bool is_file_lost(const Rules& rules, const CourseState& state) {
    if (!state.fault.empty() || state.course_file == rules.course_file) {
        return false;
    }
    if (state.course_file.empty()) {
        return true;
    }
    const auto has_settings = [](const std::string& text) {
        const Json file = Json::parse(text);
        return file.size() > file.count("schema") + file.count("renamed");
    };
    const std::vector<Rename> listed = calendar_in(state.course_file).renames;
    return !rules.course_file.empty() && has_settings(rules.course_file) &&
           !has_settings(state.course_file) && !listed.empty() &&
           std::ranges::count(rules.calendar.renames, listed.front()) == 0;
}

Rules rules_after(Rules rules, const CourseState& state) {
    if (state.course_file != rules.course_file && objection_to(state, rules).empty()) {
        const Calendar next = calendar_in(state.course_file);
        for (const Rename& rename : new_renames(rules, next.renames)) {
            rules.renames.push_back(rename);
            if (auto moved = rules.problems.extract(rename.from)) {
                rules.problems[rename.to] = moved.mapped();
            }
        }
        for (auto& [id, known] : rules.problems) {
            if (!state.problems.contains(id) && rules.calendar.of_problem(id) != nullptr &&
                next.of_problem(id) == nullptr) {
                known.last_course_file = rules.course_file;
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

std::vector<Rename> new_renames(const Rules& rules, std::vector<Rename> listed) {
    std::erase_if(listed,
                  [&](const Rename& one) { return std::ranges::count(rules.renames, one) != 0; });
    return listed;
}

std::vector<FollowedRename> renames_between(const Rules& before, const Rules& after) {
    std::set<std::string> present;
    for (const auto& [id, rules] : before.problems) {
        if (!rules.is_gone) {
            present.insert(id);
        }
    }
    std::vector<FollowedRename> renames;
    for (const Rename& rename : new_renames(before, after.renames)) {
        present.erase(rename.from);
        renames.push_back({rename, !present.insert(rename.to).second});
    }
    return renames;
}

}  // namespace judge::term
