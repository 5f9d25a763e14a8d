#include "server/coursework.hpp"

#include "base/strings.hpp"
#include "report/redaction.hpp"
#include "report/wording.hpp"

namespace judge {
namespace {

constexpr size_t kMaxFileNameSize = 255;

std::vector<TestResult> tests_in_progress(const Visit& visit, const Entry& entry,
                                          const LiveProgress& progress) {
    if (progress.verdicts.empty()) {
        return {};
    }
    const std::shared_ptr<Revision> revision = visit.site.judging.revision(entry.problem);
    const Problem& problem = revision->problem();
    if (problem.tests.size() != progress.total) {  // it has changed since judging began
        return {};
    }
    Result result;
    for (const Group& group : problem.groups) {
        result.groups.push_back({group});
    }
    for (size_t i = 0; i < progress.verdicts.size(); ++i) {
        const Test& test = problem.tests.at(i);
        result.tests.push_back({test.name, test.group, progress.verdicts[i]});
    }
    return visit.is_instructor() ? result.tests : for_student(result).tests;
}

}  // namespace

std::vector<Assignment> assignments_of(const Visit& visit) {
    Site& site = visit.site;
    const std::vector<Best> bests = site.store.best_scores(visit.user->id);
    std::vector<Assignment> assignments;
    for (const std::string& id : site.judging.course().problem_ids()) {
        Assignment assignment{.id = id, .title = id, .deadline = deadline_of(site.store, id)};
        for (const Best& best : bests) {
            if (best.problem == id) {
                assignment.best = best;
            }
        }
        try {
            const std::shared_ptr<Revision> revision = site.judging.revision(id);
            assignment.title = revision->problem().title;
            assignment.max_score = revision->problem().max_score();
        } catch (const JudgeError&) {  // its own page reports the fault; the others stay usable
        }
        assignments.push_back(std::move(assignment));
    }
    return assignments;
}

std::optional<Timestamp> deadline_of(Store& store, const std::string& problem) {
    const std::map<std::string, Timestamp> deadlines = store.deadlines();
    const auto found = deadlines.find(problem);
    return found == deadlines.end() ? std::nullopt : std::optional(found->second);
}

bool has_checker(const Visit& visit, const std::string& problem) {
    try {
        return visit.site.judging.revision(problem)->problem().checker.has_value();
    } catch (const Error&) {  // a result stays readable after its problem broke or went
        return false;
    }
}

Id hand_in(const Visit& visit, const Problem& problem, const std::string& file_name,
           const std::string& bytes) {
    Site& site = visit.site;
    const std::string name = file_name.substr(file_name.find_last_of("/\\") + 1);
    if (name.empty() || name.size() > kMaxFileNameSize) {
        throw UserError(say("site.submit.bad_name", kMaxFileNameSize));
    }
    if (bytes.size() > kMaxSourceSize) {
        throw HttpError(413, say("file.too_big", name, format_size(kMaxSourceSize)));
    }
    source_from_bytes(name, bytes, site.judging.engine().languages);
    take_turn(site.submissions_per_user, std::to_string(visit.user->id), "site.submit.too_many");
    const Id id = site.store.add_submission({visit.user->id, problem.id, name, bytes});
    site.judging.wake();
    return id;
}

Entry entry_for(const Visit& visit, std::string_view id) {
    const std::optional<Entry> entry = visit.site.store.entry(parse_id(id).value_or(0));
    if (!entry || (entry->user != visit.user->id && !visit.is_instructor())) {
        throw HttpError::not_found();
    }
    return *entry;
}

SubmissionView view_submission(const Visit& visit, std::string_view id) {
    // The version comes first, so that what follows is at least as new.
    SubmissionView view{.progress = visit.site.judging.progress(parse_id(id).value_or(0))};
    view.entry = entry_for(visit, id);
    if (view.entry.standing) {
        view.findings = visit.site.store.findings(view.entry.id);
    } else {
        view.tests_so_far = tests_in_progress(visit, view.entry, view.progress);
    }
    if (view.findings && !visit.is_instructor()) {
        view.findings->result = for_student(std::move(view.findings->result));
    }
    return view;
}

std::optional<Parking> wait_for_news(const Visit& visit) {
    Judging& judging = visit.site.judging;
    const Id id = entry_for(visit, visit.parts.at(0)).id;
    const std::uint64_t version = judging.progress(id).version;
    const Entry entry = entry_for(visit, visit.parts.at(0));
    const bool is_done = entry.standing && !entry.explaining;
    if (is_done || visit.request.waited_out || visit.query("after") != std::to_string(version)) {
        return std::nullopt;
    }
    return Parking{[&judging, id, version](std::function<void()> wake) {
        judging.watch(id, version, std::move(wake));
    }};
}

std::string state_of(const Entry& entry, const LiveProgress& progress) {
    if (entry.standing) {
        return entry.explaining ? "explaining" : "done";
    }
    return progress.stage == LiveProgress::Stage::kIdle ? "queued" : "judging";
}

Json standing_data(const Standing& standing, Locale locale) {
    const bool is_fault = standing.verdict == Verdict::kJE;
    return {{"code", code_of(standing.verdict)},
            {"verdict", name_of(standing.verdict).in(locale)},
            {"score", is_fault ? "" : format_score(standing.score, standing.max_score)},
            {"points", format_points(standing.score)}};
}

Json entries_data(const Visit& visit, const std::vector<Entry>& entries) {
    Json rows = Json::array();
    for (const Entry& entry : entries) {
        Json row{
            {"id", entry.id},
            {"problem", entry.problem},
            {"time", time_data(entry.time)},
            {"late", entry.late},
            {"standing", entry.standing ? standing_data(*entry.standing, visit.locale) : Json()}};
        if (visit.is_instructor()) {
            row["author"] = visit.site.store.user(entry.user).value_or(User()).name;
            row["author_id"] = entry.user;
        }
        rows.push_back(std::move(row));
    }
    return rows.empty() ? Json() : Json{{"rows", std::move(rows)}};
}

std::string name_and_login(const User& user) {
    return user.name == user.login ? user.login : user.name + " (" + user.login + ")";
}

}  // namespace judge
