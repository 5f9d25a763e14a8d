#include "engine/verify.hpp"

#include <algorithm>

#include "engine/expectations.hpp"
#include "engine/harness/driver_faults.hpp"
#include "engine/judge.hpp"
#include "engine/rules/rules.hpp"
#include "engine/score.hpp"
#include "engine/validator_trials.hpp"
#include "intake/listing.hpp"

namespace judge::engine {
namespace {

using Status = SolutionCheck::Status;

// Runs the tasks of all problems from one queue, so that no core idles between problems.
class Verifier {
public:
    Verifier(Engine& engine, const VerifyOptions& options) : engine_(engine), options_(options) {}

    void add_problem(const std::function<Problem(const std::string&)>& load,
                     const std::string& id) {
        ProblemCheck& check = verification_.problems.emplace_back(ProblemCheck{id});
        std::unique_ptr<Revision>& revision = revisions_.emplace_back();
        try {
            revision = std::make_unique<Revision>(engine_, load(id));
        } catch (const JudgeError& error) {
            check.faults.push_back(error.text());
            return;
        }
        const Problem& problem = revision->problem();
        check.id = problem.id;
        check.faults = problem.faults;
        check.warnings = problem.warnings;
        if (problem.tests.empty()) {
            add_fault(check, lack_of_tests(problem));
        }
        if (Text warning = revision->tools().harness().warning(); !warning.empty()) {
            check.warnings.push_back(std::move(warning));
        }
        if (!problem.reference && !problem.is_read_only) {
            check.warnings.push_back(say("problem.no_reference"));
        }
        for (const problem::KnownSolution& solution : problem.solutions) {
            if (is_in_shard(verification_.solutions_in_all_shards++)) {
                verification_.solutions.push_back({.problem = problem.id, .solution = solution});
                revision_of_solution_.push_back(revision.get());
            }
        }
    }

    Verification run() {
        const size_t problems = revisions_.size();
        const size_t total = problems + revision_of_solution_.size();
        const unsigned jobs = engine_.options.jobs;
        const auto share = [&](size_t tasks) {
            return static_cast<unsigned>(std::max<size_t>(1, jobs / std::max<size_t>(1, tasks)));
        };
        build_tools();
        parallel_for(problems, jobs, [&](size_t i) {
            if (revisions_[i]) {
                check_tests(*revisions_[i], verification_.problems[i], share(problems));
            }
            report(total, verification_.problems[i].id);
        });
        parallel_for(revision_of_solution_.size(), jobs, [&](size_t i) {
            SolutionCheck& check = verification_.solutions[i];
            check = check_solution(*revision_of_solution_[i], check.solution,
                                   share(revision_of_solution_.size()));
            report(total, check.solution.name);
        });
        return std::move(verification_);
    }

private:
    bool is_in_shard(size_t number) const {
        return number % options_.shard.count + 1 == options_.shard.index;
    }

    void build_tools() {
        using Role = std::pair<const char*, std::optional<problem::ProgramFiles> Problem::*>;
        static constexpr Role kRoles[] = {
            {"checker", &Problem::checker},   {"generator", &Problem::generator},
            {"shrinker", &Problem::shrinker}, {"visualizer", &Problem::visualizer},
            {"validator", nullptr},           {"reference", &Problem::reference}};
        std::vector<Text> faults(revisions_.size() * std::size(kRoles));
        parallel_for(faults.size(), engine_.options.jobs, [&](size_t task) {
            Revision* revision = revisions_[task / std::size(kRoles)].get();
            const auto& [role, files] = kRoles[task % std::size(kRoles)];
            try {
                if (revision != nullptr && files == nullptr) {
                    revision->tools().validators().build_all();
                } else if (revision != nullptr && revision->problem().*files) {
                    revision->tools().program(role, revision->problem().*files);
                }
            } catch (const std::exception& error) {
                faults[task] = text_of(error);
            }
        });
        for (size_t task = 0; task < faults.size(); ++task) {
            add_fault(verification_.problems[task / std::size(kRoles)], faults[task]);
        }
    }

    void check_tests(Revision& revision, ProblemCheck& check, unsigned jobs) const {
        std::vector<size_t> tests;
        for (size_t test = 0; test < revision.problem().tests.size(); ++test) {
            if (is_in_shard(test)) {
                tests.push_back(test);
            }
        }
        std::vector<Text> faults(tests.size());
        parallel_for(tests.size(), jobs, [&](size_t i) {
            try {
                revision.tests().check_pins(tests[i], engine_.options.reuse_results);
                faults[i] = revision.fault_of(tests[i]).value_or(Text());
            } catch (const std::exception& error) {
                faults[i] = text_of(error);
            }
        });
        check.tests_checked = tests.size();
        for (const Text& fault : faults) {
            add_fault(check, fault);
        }
        check_validators(revision, check);
        check_languages(revision, check);
    }

    void check_languages(Revision& revision, ProblemCheck& check) const {
        for (const Language& language : engine_.languages.all()) {
            try {
                if (takes_language(revision.problem(), language, engine_.languages)) {
                    add_fault(check, fault_of_rules(revision.problem(), language));
                    add_fault(check, fault_of_library(revision, language));
                }
            } catch (const compile::MissingToolchain&) {
                // Nobody can submit in it here.
            } catch (const JudgeError& error) {
                add_fault(check, error.text());
            }
        }
    }

    // A program that does not build would otherwise be named once for each test.
    static void add_fault(ProblemCheck& check, const Text& fault) {
        if (!fault.empty() && std::ranges::find(check.faults, fault) == check.faults.end()) {
            check.faults.push_back(fault);
        }
    }

    void report(size_t total, const std::string& step) {
        const std::lock_guard lock(mutex_);
        if (options_.on_progress) {
            options_.on_progress(++done_, total, step);
        }
    }

    Engine& engine_;
    const VerifyOptions& options_;
    Verification verification_;
    std::vector<std::unique_ptr<Revision>> revisions_;  // null for a problem that did not load
    std::vector<Revision*> revision_of_solution_;
    std::mutex mutex_;
    size_t done_ = 0;
};

}  // namespace

Verification verify(Engine& engine, const std::function<Problem(const std::string& id)>& load,
                    const std::vector<std::string>& ids, const VerifyOptions& options) {
    Verifier verifier(engine, options);
    for (const std::string& id : ids) {
        verifier.add_problem(load, id);
    }
    return verifier.run();
}

SolutionCheck check_solution(Revision& revision, const problem::KnownSolution& solution,
                             unsigned jobs) {
    SolutionCheck check{.problem = revision.problem().id,
                        .solution = solution,
                        .result = {.problem = revision.problem().id,
                                   .source_name = solution.path.filename().string(),
                                   .verdict = Verdict::kSkip,
                                   .max_score = revision.problem().max_score(),
                                   .isolation = revision.engine().sandbox.isolation()}};
    try {
        check.result = judge_known_solution(revision, solution, jobs);
        check.result.evidence.reset();
        const bool is_fault = check.result.verdict == Verdict::kJE;
        check.note = is_fault ? check.result.message
                              : surprise_in(revision.problem(), solution.expected, check.result);
        check.status = is_fault             ? Status::kFault
                       : check.note.empty() ? Status::kAsExpected
                                            : Status::kSurprise;
    } catch (const compile::MissingToolchain& error) {
        check.status = Status::kSkipped;
        check.note = error.text();
    } catch (const UserError& error) {  // no program, or an unclear one
        // Archives are full of files in languages that no judge has.
        const bool is_one_file =
            !fs::is_directory(solution.path) && !intake::is_zip_name(solution.path.native());
        check.result.verdict = is_one_file && !solution.is_optional ? Verdict::kCE : Verdict::kSkip;
        check.result.message = check.note = error.text();
        check.status = solution.is_optional ? Status::kSkipped : Status::kSurprise;
    }
    return check;
}

}  // namespace judge::engine
