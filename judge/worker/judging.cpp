#include "worker/judging.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "engine/stored_form.hpp"
#include "explain/explain.hpp"
#include "intake/intake.hpp"
#include "problem/driven.hpp"
#include "term/view.hpp"
#include "worker/pacing.hpp"
#include "worker/progress_bus.hpp"
#include "worker/remap_tests.hpp"
#include "worker/runs.hpp"
#include "worker/trace_job.hpp"
#include "worker/workers.hpp"

namespace judge::worker {
namespace {

// After so many, it is taken for what killed the server.
constexpr std::int64_t kMostDeaths = 5;
// To other processes, which costs a round trip.
constexpr Duration kBetweenNews = 100ms;

// The instructor knows the course's files, and not their copies.
void rename_folder(Text& message, const fs::path& snapshot, const fs::path& course) {
    for (const Locale locale : kLocales) {
        message.set(locale, replace_all(message.in(locale), snapshot.native(), course.native()));
    }
}

void apply_event(LiveProgress& progress, const engine::Event& event) {
    progress.total = event.total;
    progress.stage = event.kind == engine::Event::Kind::kCompiling ? LiveProgress::Stage::kCompiling
                                                                   : LiveProgress::Stage::kTesting;
    if (event.kind == engine::Event::Kind::kTestJudged) {
        progress.verdicts.push_back(event.test->verdict);
    } else {
        progress.verdicts.clear();
    }
}

class LocalJudging final : public Judging {
public:
    LocalJudging(Store& store, Engine& engine, const Course* course, const fs::path& snapshots,
                 JudgingOptions options)
        : store_(store),
          engine_(engine),
          course_(course),
          log_(options.log),
          revisions_(engine, course, snapshots, store.is_shared() ? &store : nullptr),
          bus_(store, [this] { workers_.wake(); }),
          workers_(
              store, std::move(options),
              [this](const store::Job& job, const std::stop_token& stop) { work_on(job, stop); }) {
        bus_.start();
    }
    ~LocalJudging() override { bus_.stop(); }

    Engine& engine() override { return engine_; }
    const Course& course() override { return *course_; }

    Revisions& revisions() override { return revisions_; }
    void wake() override { bus_.tell_of_jobs(); }

    LiveProgress progress(Id submission) override { return bus_.board().read(submission); }

    void watch(Id submission, std::uint64_t seen, std::function<void()> notify) override {
        bus_.board().watch(submission, seen, std::move(notify));
    }

private:
    using Clock = std::chrono::steady_clock;

    void work_on(const store::Job& job, const std::stop_token& stop) {
        if (job.kind == store::Job::Kind::kRun) {
            return try_code(job, stop);
        }
        const std::optional<term::StoredSubmission> stored = store_.submission(job.submission);
        if (!stored) {
            throw std::logic_error("a job has no submission");
        }
        if (job.kind == store::Job::Kind::kRejudge) {
            return judge_submission(job, *stored, stop, {});
        }
        LiveProgress live;
        Clock::time_point told;
        const auto show = [&](const engine::Event& event) {
            apply_event(live, event);
            if (!store_.is_shared() || Clock::now() - told >= kBetweenNews) {
                bus_.tell(stored->id, live);
                told = Clock::now();
            }
        };
        try {
            if (job.kind == store::Job::Kind::kVerdict) {
                judge_submission(job, *stored, stop, show);
            } else {
                explain_submission(job, *stored, stop);
            }
        } catch (...) {
            // What a guest has learnt stays on show while it waits.
            live.stage = LiveProgress::Stage::kIdle;
            bus_.tell(stored->id, job.is_guest ? live : LiveProgress());
            throw;
        }
        bus_.tell(stored->id, {});
    }

    void try_code(const store::Job& job, const std::stop_token& stop) {
        const auto start = Clock::now();
        const std::optional<store::StoredRun> run = store_.run(job.run);
        term::RunOutcome outcome{.fault = say("site.error.fault")};
        const bool is_trace = run && is_trace_request(run->request);
        std::string stored;
        try {
            if (is_trace && job.deaths < kMostDeaths) {
                stored = carry_out_trace(*revisions_.current(run->problem), run->request, stop);
            } else if (run && job.deaths < kMostDeaths) {
                outcome = carry_out(*revisions_.current(run->problem),
                                    engine::from_stored_form<RunRequest>(unpack_json(run->request)),
                                    stop);
            }
        } catch (const UserError& error) {
            outcome.fault = error.text();
        } catch (const std::exception& error) {
            if (log_) {
                log_(text_of(error));
            }
        }
        throw_if_interrupted();
        if (stored.empty()) {
            stored =
                is_trace ? failed_trace(outcome.fault) : pack_json(engine::stored_form(outcome));
        }
        store_.finish_run(job, stored, std::chrono::ceil<Duration>(Clock::now() - start));
        bus_.tell(-job.run, {});
    }

    // So that a repair takes effect by itself, unless it has effects for an instructor to confirm.
    // True if the files that now serve are other ones.
    bool take_repair(const std::string& problem) {
        const bool has_changed = revisions_.status(problem).has_changed;
        return !revisions_.has_new_rules(problem) && revisions_.reload(problem).empty() &&
               has_changed;
    }

    void judge_submission(const store::Job& job, const term::StoredSubmission& stored,
                          const std::stop_token& stop, engine::Listener listener) {
        const std::function<void()> lend_place = [&] { workers_.lend_place(job); };
        Pacing pacing(stop, job.is_guest ? nullptr : lend_place);
        engine::JudgeOptions options = pacing.options();
        options.listener = std::move(listener);
        Result result = result_of(job, stored, options);
        if (result.verdict == Verdict::kJE && course_ != nullptr && take_repair(stored.problem)) {
            result = result_of(job, stored, options);
        }
        if (result.verdict == Verdict::kJE) {
            report_fault(stored, result.message);
        }
        store_.finish(job, result, pacing.spent());
    }

    Result result_of(const store::Job& job, const term::StoredSubmission& stored,
                     const engine::JudgeOptions& options) {
        Result result{.problem = stored.problem, .source_name = stored.file_name};
        try {
            if (job.deaths >= kMostDeaths) {
                throw JudgeError(say("serve.kills", job.deaths));
            }
            const std::shared_ptr<ServedProblem> served = revisions_.served(stored.problem);
            result = engine::judge_solution(
                served->revision,
                problem::source_for(served->revision.problem(), store_.files(stored.id),
                                    engine_.languages),
                options);
            rename_folder(result.message, fs::weakly_canonical(*served->snapshot),
                          course_ != nullptr ? course_->root() : ".");
        } catch (const store::DatabaseError&) {
            throw;  // it says nothing of the submission, which waits again
        } catch (const std::exception& error) {
            result.message = text_of(error);
        }
        throw_if_interrupted();  // the signal may be what ended the program
        return result;
    }

    void explain_submission(const store::Job& job, const term::StoredSubmission& stored,
                            const std::stop_token& stop) {
        std::optional<VisibleExplanation> visible = find_visible_explanation(store_, stored.id);
        if (visible && visible->is_finished()) {
            visible.reset();
        }
        // After a fault, what there is becomes final, and no greater depth is tried.
        Explanation explanation = visible ? visible->explanation : Explanation();
        problem::Feedback depth = problem::Feedback::kLine;
        const auto show = [&](const Explanation& so_far) {
            if (visible) {
                visible->explanation = so_far;
                keep_visible_explanation(store_, stored.id, *visible);
            } else {
                store_.save_provisional(job, so_far);
            }
            announce_explaining(stored.id);
        };
        try {
            const explain::ExplainedResult judged =
                store_.result(stored.id).value_or(explain::ExplainedResult());
            explanation = visible ? explanation : judged.explanation;
            if (job.deaths < kMostDeaths) {
                const std::shared_ptr<ServedProblem> served = revisions_.served(stored.problem);
                const Problem& problem = served->revision.problem();
                explain::Inputs& inputs = visible ? served->visible.inputs : served->inputs;
                const term::Viewer held{term::Audience::kStudent, &problem, {.holds_hidden = true}};
                announce_explaining(stored.id);
                explanation = explain::explain(
                    inputs,
                    problem::source_for(problem, store_.files(stored.id), engine_.languages),
                    remap_tests(visible ? term::view_for(held, judged)->result : judged.result,
                                inputs.revision().problem()),
                    explain::Reader::kStudent, {.stop = stop},
                    {.depth = visible ? visible->depth : problem.feedback, .on_example = show});
                depth = problem.feedback;
            }
        } catch (const store::DatabaseError&) {
            throw;
        } catch (const std::exception& error) {
            throw_if_interrupted();
            report_fault(stored, text_of(error));
        }
        throw_if_interrupted();
        explanation.is_provisional = false;
        if (!visible) {
            return store_.finish(job, explanation, depth);
        }
        visible->explanation = std::move(explanation);
        visible->finish(stored);
        keep_visible_explanation(store_, stored.id, *visible);
        store_.finish_unexplained(job);
    }

    void announce_explaining(Id submission) {
        bus_.tell(submission, {.stage = LiveProgress::Stage::kExplaining});
    }

    void report_fault(const term::StoredSubmission& stored, const Text& fault) const {
        if (log_) {
            log_(say("serve.fault", stored.id, stored.problem, fault));
        }
    }

    Store& store_;
    Engine& engine_;
    const Course* course_;
    const std::function<void(const Text&)> log_;
    Revisions revisions_;
    ProgressBus bus_;
    Workers workers_;  // last, since its threads use all the rest
};

}  // namespace

std::unique_ptr<Judging> start_judging(Store& store, Engine& engine, const Course* course,
                                       const fs::path& snapshots, JudgingOptions options) {
    return std::make_unique<LocalJudging>(store, engine, course, snapshots, std::move(options));
}

}  // namespace judge::worker
