#include "author/proposals.hpp"

#include <algorithm>

#include "author/vetting.hpp"
#include "base/version.hpp"
#include "explain/counterexample/search.hpp"

namespace judge::author {
namespace {

constexpr std::string_view kSearchKind = "hunts";
constexpr Duration kSearchTime = 60s;

struct FoundInputs {
    std::optional<Blob> input;
    bool cut_short = false;
};

struct CandidateTest {
    engine::TestCase data;
    std::vector<Verdict> verdicts;  // by survivor
};

Digest search_key(Revision& revision, const compile::Program& program) {
    return key_of(judge_build_id(), sandbox::name_of(revision.engine().sandbox.isolation()),
                  program.key(), revision.rules_hash(program.language()),
                  revision.tools().helpers_key(), revision.tools().common_files().hash);
}

// An entry is the input after a byte that says whether there is one.
FoundInputs search_or_recall(const Baseline& baseline, explain::Inputs& inputs,
                             const compile::Program& program) {
    const Cache& cache = baseline.revision().engine().cache;
    const Digest key = search_key(baseline.revision(), program);
    if (const std::optional<std::string> known = cache.get_text(kSearchKind, key)) {
        return known->starts_with('+') ? FoundInputs{Blob::of(known->substr(1))} : FoundInputs();
    }
    const explain::Deadline deadline(kSearchTime);
    const explain::SearchResult found = explain::find_counterexample(
        explain::Subject(inputs, program, baseline.start_up()), {}, {.time = kSearchTime});
    if (found.counterexample) {
        const Blob& input = found.counterexample->evidence.input();
        cache.put_text(kSearchKind, key, "+" + input.text());
        return {input};
    }
    if (deadline.has_passed()) {
        return {.cut_short = true};
    }
    cache.put_text(kSearchKind, key, "-");
    return {};
}

// The smallest first. An input that is a test already was failed by chance, and proves nothing.
std::vector<CandidateTest> candidates_of(const std::vector<FoundInputs>& found,
                                         explain::Inputs& inputs) {
    std::map<Digest, std::string> seen = tests_by_input(inputs.revision());
    std::vector<CandidateTest> candidates;
    for (const FoundInputs& found_inputs : found) {
        if (!found_inputs.input || !seen.try_emplace(hash_of(*found_inputs.input)).second) {
            continue;
        }
        if (const std::optional<engine::TestCase> data =
                inputs.with_answer({*found_inputs.input})) {
            candidates.push_back({*data, std::vector<Verdict>(found.size())});
        }
    }
    std::ranges::stable_sort(candidates, {}, [](const auto& c) { return c.data.input.size(); });
    return candidates;
}

// Drops, from the largest down, each one that catches nothing but what another catches too.
void drop_needless(std::vector<CandidateTest>& candidates) {
    for (size_t at = candidates.size(); at-- > 0;) {
        bool is_needed = false;
        for (size_t survivor = 0; survivor < candidates[at].verdicts.size(); ++survivor) {
            const auto catches = [&](const auto& c) {
                return c.verdicts[survivor] != Verdict::kAC;
            };
            is_needed |= catches(candidates[at]) && std::ranges::count_if(candidates, catches) == 1;
        }
        if (!is_needed) {
            candidates.erase(candidates.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }
}

std::vector<Proposal> share_out(const std::vector<CandidateTest>& candidates,
                                MutantTrials& trials) {
    std::vector<Proposal> proposals;
    for (const CandidateTest& candidate : candidates) {
        Proposal proposal{candidate.data.input};
        for (size_t survivor = 0; survivor < trials.survivors.size(); ++survivor) {
            for (const size_t index : trials.survivors[survivor].mutants) {
                Mutant& mutant = trials.mutants[index];
                if (candidate.verdicts[survivor] != Verdict::kAC && !mutant.counterexample) {
                    mutant.counterexample = proposals.size();
                    mutant.verdict = candidate.verdicts[survivor];
                    proposal.mutants.push_back(index);
                }
            }
        }
        proposals.push_back(std::move(proposal));
    }
    return proposals;
}

}  // namespace

std::vector<Proposal> propose_tests(const Baseline& baseline, MutantTrials& trials) {
    const std::vector<Survivor>& survivors = trials.survivors;
    explain::Inputs inputs(baseline.revision(), explain::Inputs::Formats::kSaved);
    if (!inputs.can_generate()) {
        return {};
    }
    std::vector<FoundInputs> found(survivors.size());
    baseline.run_stage(say("audit.stage.hunting"), survivors.size(), [&](size_t index) {
        found[index] = search_or_recall(baseline, inputs, survivors[index].program);
        for (const size_t mutant : survivors[index].mutants) {
            trials.mutants[mutant].search_cut_short = found[index].cut_short;
        }
    });
    std::vector<CandidateTest> candidates = candidates_of(found, inputs);
    if (candidates.empty()) {
        return {};
    }
    baseline.run_stage(say("audit.stage.choosing"), survivors.size(), [&](size_t index) {
        MeasuredProgram measured(baseline.revision(), survivors[index].program);
        for (CandidateTest& candidate : candidates) {
            candidate.verdicts[index] = measured.on_input(candidate.data).verdict;
        }
    });
    drop_needless(candidates);
    return share_out(candidates, trials);
}

}  // namespace judge::author
