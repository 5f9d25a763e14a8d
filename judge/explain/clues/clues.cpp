#include "explain/clues/clues.hpp"

#include <algorithm>

#include "explain/clues/across_runs.hpp"

namespace judge::explain {
namespace {

using clues::Finding;
using clues::Strength;
using clues::Study;

constexpr size_t kMaxClues = 3;

// The findings of a run, with what their words need.
struct StudiedRun {
    explicit StudiedRun(const Trace& trace) : study(trace), findings(clues::findings_in(study)) {}

    Study study;
    std::vector<Finding> findings;
};

TraceClue clue_from(const Finding& finding) {
    const clues::Rule& rule = *finding.rule;
    return {{std::string(kCluePrefix) + std::string(rule.id), finding.words(), finding.step},
            finding.place,
            rule.kind,
            rule.strength == Strength::kSure,
            rule.strength != Strength::kWeak};
}

// One of each kind and on each line. A weak one is told only where there is no other.
std::vector<TraceClue> best_clues(const std::vector<Finding>& findings,
                                  const std::function<bool(const Finding&)>& counts) {
    std::vector<TraceClue> best;
    for (const Finding& finding : findings) {
        const bool is_known = std::ranges::any_of(best, [&](const TraceClue& clue) {
            return clue.place == finding.place || clue.hint.id.ends_with(finding.rule->id) ||
                   (clue.is_suspect && finding.rule->strength == Strength::kWeak) ||
                   (!clue.is_suspect && (finding.rule->needs & clues::kSupposedByOutput) == 0);
        });
        if (best.size() < kMaxClues && !is_known && counts(finding)) {
            best.push_back(clue_from(finding));
        }
    }
    return best;
}

// It studies another run only when a finding needs that.
class Contraster {
public:
    explicit Contraster(const Contrast& contrast) : contrast_(contrast) {}

    bool counts(const Finding& finding) {
        const clues::Rule& rule = *finding.rule;
        const auto needs = [&](clues::Needs need) { return (rule.needs & need) != 0; };
        const auto is_supposed = [&](FaultKind kind) {
            return kind == rule.kind || kind == rule.other_kind;
        };
        return (!needs(clues::kPassedLimit) || has_passed_limit()) &&
               (!needs(clues::kWrongAnswer) || contrast_.verdict == Verdict::kWA) &&
               (!needs(clues::kSupposedByOutput) ||
                std::ranges::any_of(contrast_.supposed, is_supposed)) &&
               (!needs(clues::kNotWhenPassing) || !happens_when_passing(finding)) &&
               (!needs(clues::kNotInReference) || !happens_in_reference(rule));
    }

    bool has_passed_limit() const {
        const Verdict verdict = contrast_.verdict;
        return verdict == Verdict::kTLE || verdict == Verdict::kMLE || verdict == Verdict::kOLE;
    }

    const std::vector<Finding>& findings_of(const Trace& trace) {
        return studied_.try_emplace(&trace, trace).first->second.findings;
    }

private:
    bool happens_when_passing(const Finding& finding) {
        const auto is_same = [&](const Finding& other) {
            return other.rule->id == finding.rule->id && other.place == finding.place;
        };
        return std::ranges::any_of(contrast_.others, [&](const Contrast::Run& run) {
            return run.passes && std::ranges::any_of(findings_of(run.trace), is_same);
        });
    }

    // A way of working can be blamed only beside one that is known to be right.
    bool happens_in_reference(const clues::Rule& rule) {
        const Trace* reference = contrast_.reference ? contrast_.reference() : nullptr;
        if (reference == nullptr) {
            return rule.strength == Strength::kWeak;
        }
        return std::ranges::any_of(findings_of(*reference),
                                   [&](const Finding& other) { return other.rule->id == rule.id; });
    }

    const Contrast& contrast_;
    std::map<const Trace*, StudiedRun> studied_;
};

}  // namespace

std::vector<Hint> clues_of(const Trace& trace) {
    const StudiedRun run(trace);
    std::vector<Hint> hints;
    for (TraceClue& clue : best_clues(run.findings, [](const Finding& finding) {
             return finding.rule->needs == clues::kNothingMore;
         })) {
        hints.push_back(std::move(clue.hint));
    }
    return hints;
}

std::vector<TraceClue> clues_of(const Trace& trace, const Contrast& contrast) {
    StudiedRun run(trace);
    std::ranges::move(clues::findings_across_runs(run.study, contrast),
                      std::back_inserter(run.findings));
    std::ranges::stable_sort(run.findings, {},
                             [](const Finding& finding) { return finding.rule->strength; });
    Contraster contraster(contrast);
    std::vector<TraceClue> best = best_clues(
        run.findings, [&](const Finding& finding) { return contraster.counts(finding); });
    // The first steps on a large input may not get past reading it.
    for (auto other = contrast.others.rbegin();
         other != contrast.others.rend() && best.empty() && contraster.has_passed_limit();
         ++other) {
        best = best_clues(contraster.findings_of(other->trace), [](const Finding& finding) {
            return finding.rule->needs == clues::kPassedLimit || finding.rule->id == "equal-in-set";
        });
        for (TraceClue& clue : best) {
            clue.hint.step.reset();
            clue.hint.message = say("clue.on_small_input", clue.hint.message);
        }
    }
    return best;
}

}  // namespace judge::explain
