#include "author/suggestions.hpp"

#include <algorithm>
#include <set>

#include "author/baseline.hpp"
#include "author/vetting.hpp"
#include "base/error.hpp"
#include "explain/counterexample/inputs.hpp"
#include "explain/counterexample/search.hpp"

namespace judge::author {
namespace {

constexpr size_t kSuggestedSizes[] = {1, 2, 3, 5, 10, 30};
constexpr size_t kTriesForASize = 12;
constexpr Duration kSearchForASubmission = 3s;

class Suggester {
public:
    explicit Suggester(Revision& revision) : revision_(revision), inputs_(revision) {
        for (const auto& [given, name] : tests_by_input(revision)) {
            known_.insert(given);
        }
    }

    void add_disagreement(const AcceptedWork& work, const std::stop_token& stop) {
        const std::optional<compile::Program> program = revision_.build(work.source).program;
        if (!program) {
            return;
        }
        MeasuredProgram measured(revision_, *program);
        // One test does for all who make that mistake.
        if (std::ranges::any_of(found, [&](const Suggestion& one) {
                return measured.on_input(one.test).verdict != Verdict::kAC;
            })) {
            return;
        }
        const explain::Subject subject(inputs_, *program,
                                       measured.on_test(0, revision_.problem().limits.time).cpu);
        const explain::SearchResult search = explain::find_counterexample(
            subject, {}, {.time = kSearchForASubmission, .stop = stop});
        if (search.counterexample && known_.insert(search.test.given_hash()).second) {
            found.push_back({search.test, say("suggest.disagrees", work.submission,
                                              problem::name_of(search.counterexample->verdict))});
        }
    }

    // One with an answer that no other suggestion has.
    void add_of_size(size_t size) {
        for (size_t number = 0; inputs_.can_generate() && number < kTriesForASize; ++number) {
            const std::optional<engine::TestCase> made = inputs_.generated(size, number);
            const std::optional<engine::TestCase> test =
                made && !known_.contains(made->given_hash()) ? inputs_.with_answer(*made)
                                                             : std::nullopt;
            if (test && (!inputs_.generates_by_guess() || inputs_.passes_vetting(*test)) &&
                answers_.insert(hash_of(test->answer)).second) {
                known_.insert(test->given_hash());
                found.push_back(
                    {*test, say(inputs_.generates_by_format() ? "suggest.from_format"
                                                              : "suggest.from_generator")});
                return;
            }
        }
    }

    std::vector<Suggestion> found;

private:
    Revision& revision_;
    explain::Inputs inputs_;
    std::set<Digest> known_;
    std::set<Digest> answers_;
};

}  // namespace

std::vector<Suggestion> suggest_tests(Revision& revision, const std::vector<AcceptedWork>& accepted,
                                      const AuditProgress& progress, const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    if (!problem.harness->has_answers || !problem.reference || problem.tests.empty()) {
        throw UserError(say("suggest.impossible"));
    }
    Suggester suggester(revision);
    const size_t total = accepted.size() + std::size(kSuggestedSizes);
    size_t done = 0;
    for (const AcceptedWork& work : accepted) {
        progress(done++, total, say("suggest.stage.accepted"));
        suggester.add_disagreement(work, stop);
    }
    for (const size_t size : kSuggestedSizes) {
        progress(done++, total, say("suggest.stage.sizes"));
        suggester.add_of_size(size);
    }
    return std::move(suggester.found);
}

}  // namespace judge::author
