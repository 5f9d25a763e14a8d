#include "grade/marking.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "engine/judge.hpp"
#include "grade/feedback_cache.hpp"
#include "problem/driven.hpp"

namespace judge::grade {
namespace {

// Sources whose tests were all reused take no time, and say nothing of those to come.
class Forecast {
public:
    explicit Forecast(size_t sources) : left_(sources) {}

    std::optional<Duration> after(const ResultSummary& mark) {
        --left_;
        fresh_ += mark.tests_run > 0 ? 1 : 0;
        if (fresh_ == 0 || left_ == 0) {
            return std::nullopt;
        }
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
        return from_seconds(spent.count() * static_cast<double>(left_) /
                            static_cast<double>(fresh_));
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    size_t left_;
    size_t fresh_ = 0;
};

struct SharedSource {
    Source source;
    std::vector<size_t> submissions;
};

std::vector<SharedSource> share_sources(const Revision& revision,
                                        const std::vector<StudentWork>& submissions) {
    std::vector<SharedSource> shared;
    std::map<Digest, size_t> places;
    for (size_t i = 0; i < submissions.size(); ++i) {
        if (!submissions[i].submission) {
            continue;
        }
        Source source = problem::source_for(revision.problem(), *submissions[i].submission,
                                            revision.engine().languages);
        // One student's file name must not show on another's page, nor keep copies apart. But a
        // driver may import the file by its name.
        if (const std::string& path = source.units.front().path;
            !path.starts_with(compile::kHere) && revision.problem().drivers.empty()) {
            source.name = path;
        }
        const auto [place, is_new] =
            places.try_emplace(key_of(source.key(), source.name), shared.size());
        if (is_new) {
            shared.push_back({std::move(source)});
        }
        shared[place->second].submissions.push_back(i);
    }
    return shared;
}

Result judge_or_fault(Revision& revision, const Source& source, unsigned jobs) try {
    return engine::judge_solution(revision, source, {.jobs = jobs});
} catch (const std::exception& error) {
    return {.problem = revision.problem().id,
            .source_name = source.name,
            .verdict = Verdict::kJE,
            .message = text_of(error),
            .max_score = revision.problem().max_score()};
}

// A fault here costs the explanation, and never the mark.
Explanation prepare_feedback(FeedbackCache& cache, const Source& source, Result& result,
                             bool explain, unsigned jobs) try {
    if (result.verdict == Verdict::kJE) {
        return {};
    }
    cache.keep_or_restore_evidence(source, result);
    return explain ? cache.explanation(source, result, {.jobs = jobs}) : Explanation();
} catch (const std::exception&) {
    return {.note = say("class.no_explanation")};
}

}  // namespace

std::vector<ResultSummary> mark_class(Revision& revision,
                                      const std::vector<StudentWork>& submissions,
                                      const MarkingOptions& options) {
    const std::vector<SharedSource> shared = share_sources(revision, submissions);
    const unsigned jobs_each =
        std::max(1U, options.jobs / static_cast<unsigned>(std::max<size_t>(1, shared.size())));
    std::vector<ResultSummary> marks(submissions.size());
    FeedbackCache cache(revision);
    Forecast forecast(shared.size());
    MarkingProgress progress;
    for (const SharedSource& one : shared) {
        progress.total += one.submissions.size();
    }
    std::mutex mutex;
    parallel_for(shared.size(), options.jobs, [&](size_t i) {
        throw_if_interrupted();
        const Source& source = shared[i].source;
        Result result = judge_or_fault(revision, source, jobs_each);
        const Explanation explanation =
            prepare_feedback(cache, source, result, options.explain, jobs_each);
        ResultSummary mark = summarize(result, explanation);

        const std::lock_guard lock(mutex);
        progress.time_left = forecast.after(mark);
        for (const size_t submission : shared[i].submissions) {
            marks[submission] = mark;
            mark.tests_run = 0;
            progress.submission = submission;
            progress.mark = &marks[submission];
            ++progress.done;
            options.on_result(submission, result, explanation);
            options.on_progress(progress);
        }
    });
    return marks;
}

}  // namespace judge::grade
