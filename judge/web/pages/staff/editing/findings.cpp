#include "web/pages/staff/editing/findings.hpp"

#include <algorithm>

#include "author/suggestions.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "problem/course/shared_tests.hpp"
#include "problem/driven.hpp"
#include "report/html/statement_html.hpp"
#include "report/tally.hpp"
#include "web/pages/staff/editing/editor.hpp"

namespace judge::web {
namespace {

constexpr size_t kMostAcceptedTried = 60;
constexpr size_t kMostSurvivorsListed = 50;
constexpr Bytes kLargestSuggestion = 256 * kKiB;

class Findings {
public:
    Findings(Site& site, std::string id, author::FrozenProblem frozen)
        : site_(site),
          engine_(site.judging.engine()),
          id_(std::move(id)),
          frozen_(std::move(frozen)) {}

    Json check(const author::AuditProgress& progress) {
        const auto load = [&](const std::string& id) {
            return report::with_statement_faults(frozen_.course.load(id), engine_.languages);
        };
        const engine::Verification verification =
            engine::verify(engine_, load, {id_}, {.on_progress = progress});
        const report::Tally tally = report::tally_of(verification, /*strict=*/false);
        for (const report::Finding& finding : tally.findings) {
            remark(finding.is_failure() ? "bad" : "warning",
                   finding.subject == id_ ? finding.message
                                          : finding.subject + ": " + finding.message);
        }
        for (const engine::SolutionCheck& one : verification.solutions) {
            found_["solutions"].push_back(
                {{"name", one.solution.name},
                 {"expected", one.solution.expected.codes()},
                 {"got", problem::code_of(one.result.verdict)},
                 {"score", format_points(one.result.score)},
                 {"is_right", one.status == engine::SolutionCheck::Status::kAsExpected}});
        }
        if (tally.ok()) {
            note_gaps(frozen_.course.load(id_));
        }
        return conclude(tally.ok(), say(tally.ok() ? "check.clean" : "check.unclean",
                                        tally.tests_checked, tally.solutions));
    }

    Json audit(const author::AuditProgress& progress) {
        const author::Audit audit =
            author::audit_tests(engine_, frozen_.course.load(id_), progress);
        for (const author::AuditedSolution& audited : audit.solutions) {
            const std::string& name = audited.solution.name;
            if (audited.verdicts.empty()) {
                remark("warning", say("audit.not_run", name, audited.note));
            } else if (!audited.is_as_declared()) {
                remark("bad", audited.is_faulty()
                                  ? name + ": " + say("audit.caught_by_none")
                                  : say("audit.accepted_fails", name,
                                        audit.problem.tests[audited.caught_by().front()].name));
            }
            remark("warning", audited.time_warning(name, audit.problem));
        }
        size_t survivors = 0;
        for (const author::Mutant& mutant : audit.mutants) {
            if (mutant.fate == author::Mutant::Fate::kSurvived &&
                ++survivors <= kMostSurvivorsListed) {
                remark(mutant.counterexample ? "warning" : "dim",
                       say(mutant.counterexample ? "check.missed" : "check.survived",
                           mutant.in_words()),
                       mutant.drops_statement() ? "" : mutant.changed_line);
            }
        }
        Revision revision(engine_, audit.problem);
        for (const author::Proposal& proposal : audit.proposals) {
            suggest({{proposal.input, revision.tools().solve(proposal.input)},
                     say("check.catches", audit.mutants[proposal.mutants.front()].in_words())});
        }
        const size_t caught = audit.count(author::Mutant::Fate::kCaught);
        return conclude(audit.ok() && survivors == 0,
                        say("check.audited", caught + survivors, caught));
    }

    Json suggest(const author::AuditProgress& progress, const std::stop_token& stop) {
        Problem whole = frozen_.course.load(id_);
        // Only staff see these inputs, so hidden tests may go into them.
        for (problem::Group& group : whole.groups) {
            group.hidden = false;
        }
        Revision revision(engine_, std::move(whole));
        const std::vector<author::AcceptedWork> accepted = accepted_work(revision.problem());
        for (const author::Suggestion& one :
             author::suggest_tests(revision, accepted, progress, stop)) {
            suggest(one);
        }
        return conclude(true, say(found_.contains("suggestions") ? "suggest.found" : "suggest.none",
                                  accepted.size()));
    }

    Text in_course_terms(const Text& text) const {
        return without_folder(text, frozen_.course.root());
    }

private:
    void remark(const char* tone, const Text& words, const std::string& code = "") {
        if (!words.empty()) {
            found_["remarks"].push_back(
                {{"tone", tone}, {"words", in_course_terms(words)}, {"code", code}});
        }
    }

    // It can be judged, but perhaps not as its author would like.
    void note_gaps(const Problem& problem) {
        if (problem.statements.empty()) {
            remark("warning", say("check.no_statement"));
        }
        const author::FileHashes files = frozen_.files.hashes();
        for (const auto& [name, hash] : files) {
            if (name.starts_with("problems/starter") &&
                std::ranges::any_of(files, [&, own = hash](const auto& other) {
                    return other.first.starts_with("solutions/reference.") && other.second == own;
                })) {
                remark("warning",
                       say("check.starter_is_reference", frozen_.files.shown_name(name)));
            }
        }
        if (const std::vector<std::string> others =
                problem::SharedTests(frozen_.course).others_of(id_);
            problem.tests_from.empty() && !others.empty()) {
            remark("warning", say("check.shared", intake::list_of_names(others)));
        }
        if (!problem.harness->takes_input) {
            return;
        }
        const auto samples = std::ranges::count_if(problem.tests, [&](const problem::Test& test) {
            return problem.groups[test.group].name == problem::kSampleGroup;
        });
        if (samples == 0) {
            remark("warning", say("check.no_sample"));
        }
        if (std::ranges::none_of(problem.groups, &problem::Group::hidden)) {
            remark("dim", say("check.nothing_hidden"));
        }
    }

    void suggest(const author::Suggestion& one) {
        if (one.test.size() > kLargestSuggestion) {
            return;
        }
        Json files = Json::object();
        for (const NamedBlob& file : one.test.files) {
            files[file.name] = file.content.text();
        }
        found_["suggestions"].push_back({{"reason", one.reason},
                                         {"input", one.test.input.text()},
                                         {"answer", one.test.answer.text()},
                                         {"args", one.test.args},
                                         {"files", files}});
    }

    // Each student's latest.
    std::vector<author::AcceptedWork> accepted_work(const Problem& problem) const {
        std::vector<author::AcceptedWork> accepted;
        std::set<Id> users;
        for (const term::StoredSubmission& one :
             site_.store.submissions({.problem = id_, .verdict = Verdict::kAC})) {
            try {
                if (accepted.size() < kMostAcceptedTried && users.insert(one.user).second) {
                    accepted.push_back(
                        {one.id, problem::source_for(problem, site_.store.files(one.id),
                                                     engine_.languages)});
                }
            } catch (const Error&) {
                // The problem no longer takes it.
            }
        }
        return accepted;
    }

    Json conclude(bool is_clean, const Text& words) {
        found_["is_clean"] = is_clean;
        found_["conclusion"] = words;
        return found_;
    }

    Site& site_;
    Engine& engine_;
    std::string id_;
    author::FrozenProblem frozen_;
    Json found_;
};

}  // namespace

CheckJobs::Work work_of_kind(Site& site, const std::string& kind, const std::string& id,
                             const author::FrozenProblem& frozen) {
    return [&site, kind, id, frozen](const author::AuditProgress& progress,
                                     const std::stop_token& stop) {
        Findings findings(site, id, frozen);
        try {
            return kind == "audit"     ? findings.audit(progress)
                   : kind == "suggest" ? findings.suggest(progress, stop)
                                       : findings.check(progress);
        } catch (const std::exception& error) {
            throw UserError(findings.in_course_terms(text_of(error)));
        }
    };
}

}  // namespace judge::web
