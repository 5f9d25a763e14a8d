#include "author/proposals.hpp"

#include <algorithm>
#include <set>

#include "base/version.hpp"
#include "explain/hunt.hpp"

namespace judge {
namespace {

constexpr std::string_view kHuntKind = "hunts";
constexpr Duration kHuntTime = 60s;

struct Haul {
    std::optional<Blob> input;
    bool cut_short = false;
};

struct Contender {
    TestData data;
    std::vector<Verdict> verdicts;  // by survivor
};

Digest hunt_key(Jury& jury, const Program& program) {
    const Problem& problem = jury.problem();
    const auto key = [&](const std::string& role, const std::optional<ProgramFiles>& files) {
        return files ? jury.tools().program(role, files).key() : "";
    };
    return key_of(judge_build_id(), name_of(jury.engine().sandbox.isolation()), program.key(),
                  key("reference", problem.reference), key("generator", problem.generator),
                  key("shrinker", problem.shrinker), key("validator", problem.validator),
                  jury.tools().checker_key(), problem.limits.time.count(), problem.limits.memory,
                  problem.limits.output);
}

// An entry is the input after a byte that says whether there is one.
Haul hunt_or_recall(const ProvingGround& ground, Inputs& inputs, const Program& program) {
    const Cache& cache = ground.jury().engine().cache;
    const Digest key = hunt_key(ground.jury(), program);
    if (const std::optional<std::string> known = cache.get_text(kHuntKind, key)) {
        return known->starts_with('+') ? Haul{Blob::of(known->substr(1))} : Haul();
    }
    const Deadline deadline(kHuntTime);
    const Catch found = hunt(Subject(inputs, program, ground.start_up()), {}, {.time = kHuntTime});
    if (found.counterexample) {
        const Blob& input = found.counterexample->evidence.input;
        cache.put_text(kHuntKind, key, "+" + input.text());
        return {input};
    }
    if (deadline.has_passed()) {
        return {.cut_short = true};
    }
    cache.put_text(kHuntKind, key, "-");
    return {};
}

// The smallest first. An input that is a test already was failed by chance, and proves nothing.
std::vector<Contender> contenders_of(const std::vector<Haul>& hauls, Inputs& inputs) {
    std::set<Digest> seen;
    for (size_t test = 0; test < inputs.jury().problem().tests.size(); ++test) {
        seen.insert(inputs.jury().tests().hashes(test).input);
    }
    std::vector<Contender> contenders;
    for (const Haul& haul : hauls) {
        if (!haul.input || !seen.insert(hash_of(*haul.input)).second) {
            continue;
        }
        if (const std::optional<TestData> data = inputs.with_answer(*haul.input)) {
            contenders.push_back({*data, std::vector<Verdict>(hauls.size())});
        }
    }
    std::ranges::stable_sort(contenders, {}, [](const auto& c) { return c.data.input.size(); });
    return contenders;
}

// Drops, from the largest down, each one that catches nothing but what another catches too.
void drop_needless(std::vector<Contender>& contenders) {
    for (size_t at = contenders.size(); at-- > 0;) {
        bool is_needed = false;
        for (size_t survivor = 0; survivor < contenders[at].verdicts.size(); ++survivor) {
            const auto catches = [&](const auto& c) {
                return c.verdicts[survivor] != Verdict::kAC;
            };
            is_needed |= catches(contenders[at]) && std::ranges::count_if(contenders, catches) == 1;
        }
        if (!is_needed) {
            contenders.erase(contenders.begin() + static_cast<std::ptrdiff_t>(at));
        }
    }
}

std::vector<Proposal> share_out(const std::vector<Contender>& contenders, MutantTrials& trials) {
    std::vector<Proposal> proposals;
    for (const Contender& contender : contenders) {
        Proposal proposal{contender.data.input};
        for (size_t survivor = 0; survivor < trials.survivors.size(); ++survivor) {
            for (const size_t index : trials.survivors[survivor].mutants) {
                Mutant& mutant = trials.mutants[index];
                if (contender.verdicts[survivor] != Verdict::kAC && !mutant.counterexample) {
                    mutant.counterexample = proposals.size();
                    mutant.verdict = contender.verdicts[survivor];
                    proposal.mutants.push_back(index);
                }
            }
        }
        proposals.push_back(std::move(proposal));
    }
    return proposals;
}

}  // namespace

std::vector<Proposal> propose_tests(const ProvingGround& ground, MutantTrials& trials) {
    const std::vector<Survivor>& survivors = trials.survivors;
    Inputs inputs(ground.jury());
    std::vector<Haul> hauls(survivors.size());
    ground.run_stage(say("audit.stage.hunting"), survivors.size(), [&](size_t index) {
        hauls[index] = hunt_or_recall(ground, inputs, survivors[index].program);
        for (const size_t mutant : survivors[index].mutants) {
            trials.mutants[mutant].search_cut_short = hauls[index].cut_short;
        }
    });
    std::vector<Contender> contenders = contenders_of(hauls, inputs);
    if (contenders.empty()) {
        return {};
    }
    ground.run_stage(say("audit.stage.choosing"), survivors.size(), [&](size_t index) {
        Examinee examinee(ground.jury(), survivors[index].program);
        for (Contender& contender : contenders) {
            contender.verdicts[index] = examinee.on_input(contender.data).verdict;
        }
    });
    drop_needless(contenders);
    return share_out(contenders, trials);
}

}  // namespace judge
