#include "server/judging.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "engine/judge.hpp"
#include "explain/explain.hpp"
#include "server/progress_board.hpp"
#include "server/realign.hpp"
#include "server/workers.hpp"

namespace judge {
namespace {

struct LoadedProblem {
    LoadedProblem(Engine& engine, Problem problem) : revision(engine, std::move(problem)) {}

    Revision revision;
    Inputs inputs{revision};
};

void apply_event(LiveProgress& progress, const Event& event) {
    progress.total = event.total;
    progress.stage = event.kind == Event::Kind::kCompiling ? LiveProgress::Stage::kCompiling
                                                           : LiveProgress::Stage::kTesting;
    if (event.kind == Event::Kind::kTestJudged) {
        progress.verdicts.push_back(event.test->verdict);
    }
}

class LocalJudging final : public Judging {
public:
    LocalJudging(Store& store, Engine& engine, const Course& course, JudgingOptions options)
        : store_(store),
          engine_(engine),
          course_(course),
          log_(options.log),
          workers_(store, std::move(options),
                   [this](const Job& job, const std::stop_token& stop) { work_on(job, stop); }) {}

    Engine& engine() override { return engine_; }
    const Course& course() override { return course_; }

    std::shared_ptr<Revision> revision(const std::string& problem) override {
        const std::shared_ptr<LoadedProblem> loaded = load(problem);
        return {loaded, &loaded->revision};
    }

    void reload(const std::string& problem) override {
        const std::lock_guard lock(mutex_);
        problems_.erase(problem);
    }

    void wake() override { workers_.wake(); }

    Id start_rejudge(const std::string& problem) override {
        reload(problem);
        load(problem);  // a broken problem is refused here
        const Id rejudge = store_.stage_rejudge(problem);
        wake();
        return rejudge;
    }

    LiveProgress progress(Id submission) override { return board_.read(submission); }

    void watch(Id submission, std::uint64_t seen, std::function<void()> notify) override {
        board_.watch(submission, seen, std::move(notify));
    }

private:
    std::shared_ptr<LoadedProblem> load(const std::string& problem) {
        const std::lock_guard lock(mutex_);
        if (!problems_.contains(problem)) {
            problems_.emplace(problem,
                              std::make_shared<LoadedProblem>(engine_, course_.load(problem)));
        }
        return problems_.at(problem);
    }

    void work_on(const Job& job, const std::stop_token& stop) {
        const std::optional<Entry> entry = store_.entry(job.submission);
        if (!entry) {
            throw std::logic_error("a job has no submission");
        }
        if (job.kind == Job::Kind::kRejudge) {
            return judge_entry(job, *entry, {.stop = stop});
        }
        const auto clear = [&] { board_.update(entry->id, [](LiveProgress& live) { live = {}; }); };
        const auto show = [&](const Event& event) {
            board_.update(entry->id, [&](LiveProgress& live) { apply_event(live, event); });
        };
        try {
            if (job.kind == Job::Kind::kVerdict) {
                judge_entry(job, *entry, {.listener = show, .stop = stop});
            } else {
                store_.finish(job, explanation_of(*entry, stop));
            }
        } catch (...) {
            clear();
            throw;
        }
        clear();
    }

    void judge_entry(const Job& job, const Entry& entry, const JudgeOptions& options) {
        const auto start = std::chrono::steady_clock::now();
        const std::string bytes = store_.source(entry.id);
        Result result{.problem = entry.problem, .source_name = entry.file_name};
        try {
            result = judge_solution(load(entry.problem)->revision,
                                    source_from_bytes(entry.file_name, bytes, engine_.languages),
                                    options);
        } catch (const std::exception& error) {
            result.message = text_of(error);
        }
        throw_if_interrupted();  // the signal may be what ended the program
        if (result.verdict == Verdict::kJE) {
            report_fault(entry, result.message);
            reload(entry.problem);  // so that a repair takes effect by itself
        }
        store_.finish(job, result,
                      std::chrono::ceil<Duration>(std::chrono::steady_clock::now() - start));
    }

    Explanation explanation_of(const Entry& entry, const std::stop_token& stop) try {
        board_.update(entry.id,
                      [](LiveProgress& live) { live.stage = LiveProgress::Stage::kExplaining; });
        std::optional<Findings> findings = store_.findings(entry.id);
        if (!findings) {
            return {};
        }
        if (findings->evidence_cut) {
            findings->result.evidence.reset();  // it is no longer fit to be run on
        }
        const std::shared_ptr<LoadedProblem> loaded = load(entry.problem);
        Explanation explanation =
            explain(loaded->inputs,
                    source_from_bytes(entry.file_name, store_.source(entry.id), engine_.languages),
                    realigned(std::move(findings->result), loaded->revision.problem()),
                    Reader::kStudent, {.stop = stop});
        throw_if_interrupted();
        return explanation;
    } catch (const std::exception& error) {
        throw_if_interrupted();
        report_fault(entry, text_of(error));
        return {};
    }

    void report_fault(const Entry& entry, const Text& fault) const {
        if (log_) {
            log_(say("serve.fault", entry.id, entry.problem, fault));
        }
    }

    Store& store_;
    Engine& engine_;
    const Course& course_;
    const std::function<void(const Text&)> log_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<LoadedProblem>> problems_;
    ProgressBoard board_;
    Workers workers_;  // last, since its threads use all the rest
};

}  // namespace

std::unique_ptr<Judging> start_judging(Store& store, Engine& engine, const Course& course,
                                       JudgingOptions options) {
    return std::make_unique<LocalJudging>(store, engine, course, std::move(options));
}

}  // namespace judge
