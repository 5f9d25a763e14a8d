#include "explain/clues/clues.hpp"

#include <algorithm>

#include "engine/pattern.hpp"
#include "explain/clues/across_runs.hpp"
#include "explain/counterexample/probe.hpp"
#include "explain/localize/suspects.hpp"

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

TraceClue clue_from(const Trace& trace, const Finding& finding) {
    const clues::Rule& rule = *finding.rule;
    const TracedFile& file = trace.files[finding.place.file];
    const auto suspect_at = [&](size_t line) {
        return Suspect{file.name, line, rule.kind, std::string(engine::line_at(file.text, line)),
                       say("clue.suspect", line)};
    };
    return {{std::string(kCluePrefix) + std::string(rule.id), finding.words(), finding.step},
            suspect_at(finding.place.line),
            rule.strength == Strength::kSure,
            rule.strength != Strength::kWeak,
            finding.other_line ? std::optional(suspect_at(*finding.other_line)) : std::nullopt};
}

// One of each kind and on each line. A weak one is told only where there is no strong one, and
// only a way of working is told after another weak one.
std::vector<TraceClue> best_clues(const Trace& trace, const std::vector<Finding>& findings,
                                  const std::function<bool(const Finding&)>& counts) {
    std::vector<const Finding*> best;
    std::vector<TraceClue> told;
    for (const Finding& finding : findings) {
        const clues::Rule& rule = *finding.rule;
        const auto makes_it_needless = [&](const Finding* known) {
            return known->place == finding.place || known->rule->id == rule.id ||
                   (known->rule->strength == Strength::kWeak
                        ? (rule.needs & clues::kSupposedByOutput) == 0
                        : rule.strength == Strength::kWeak);
        };
        if (best.size() < kMaxClues && std::ranges::none_of(best, makes_it_needless) &&
            counts(finding)) {
            best.push_back(&finding);
            told.push_back(clue_from(trace, finding));
        }
    }
    return told;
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
        return (!needs(clues::kPassedLimit) || is_about_limits(contrast_.verdict)) &&
               (!needs(clues::kWrongAnswer) || contrast_.verdict == Verdict::kWA) &&
               (!needs(clues::kSupposedByOutput) ||
                std::ranges::any_of(contrast_.supposed, is_supposed)) &&
               (!needs(clues::kNotWhenPassing) || !may_happen_when_passing(finding)) &&
               (!needs(clues::kNotInReference) || !may_happen_in_reference(rule));
    }

    const std::vector<Finding>& findings_of(const Trace& trace) {
        return studied_.try_emplace(&trace, trace).first->second.findings;
    }

private:
    bool may_happen_when_passing(const Finding& finding) {
        const auto is_same = [&](const Finding& other) {
            return other.rule->id == finding.rule->id && other.place == finding.place;
        };
        // With no other run, nothing shows that it does not.
        return contrast_.others.empty() ||
               std::ranges::any_of(contrast_.others, [&](const Contrast::Run& run) {
                   return run.passes && std::ranges::any_of(findings_of(run.trace), is_same);
               });
    }

    // A way of working can be blamed only beside one that is known to be right.
    bool may_happen_in_reference(const clues::Rule& rule) {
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
    for (TraceClue& clue : best_clues(trace, run.findings, [](const Finding& finding) {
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
        trace, run.findings, [&](const Finding& finding) { return contraster.counts(finding); });
    // The first steps on a large input may not get past reading it.
    const auto counts_anywhere = [&](const Finding& finding) {
        const clues::Rule& rule = *finding.rule;
        return (rule.needs == clues::kPassedLimit || rule.strength == Strength::kSure) &&
               contraster.counts(finding);
    };
    const bool is_cut = trace.is_truncated() || is_about_limits(contrast.verdict);
    for (auto other = contrast.others.rbegin();
         other != contrast.others.rend() && best.empty() && is_cut && !trace.differs; ++other) {
        best = best_clues(other->trace, contraster.findings_of(other->trace), counts_anywhere);
        for (TraceClue& clue : best) {
            clue.hint.step.reset();
            clue.hint.message = say("clue.on_small_input", clue.hint.message);
        }
    }
    return best;
}

std::vector<Hint> add_clues(std::vector<TraceClue> clues, Verdict verdict,
                            std::vector<Suspect>& suspects) {
    const auto is_named = [&](const Suspect& line) {
        return std::ranges::any_of(suspects,
                                   [&](const Suspect& known) { return known.is_same_line(line); });
    };
    // An edit that mends the program shows that what it does elsewhere is harmless.
    if (std::ranges::any_of(suspects, &Suspect::has_whole_repair)) {
        std::erase_if(clues,
                      [&](const TraceClue& clue) { return !clue.is_sure && !is_named(clue.line); });
    }
    // Any edit that cuts the work short helps on some inputs, so it says less than a sure cause
    // does.
    if (is_about_limits(verdict) && std::ranges::any_of(clues, [](const TraceClue& clue) {
            return clue.is_sure && clue.line.kind != FaultKind::kSlow;
        })) {
        std::erase_if(suspects, [](const Suspect& known) { return known.is_partial; });
    }
    // The busiest line is only where the time goes, and a clue says why.
    if (std::ranges::any_of(clues, &TraceClue::is_suspect)) {
        std::erase_if(suspects,
                      [](const Suspect& known) { return known.kind == FaultKind::kSlow; });
    }
    std::vector<Hint> hints;
    for (TraceClue& clue : clues) {
        if (clue.is_suspect && !is_named(clue.line)) {
            // An edit may mend some inputs by luck, so a sure cause comes before it.
            suspects.insert(clue.is_sure ? std::ranges::find(suspects, true, &Suspect::is_partial)
                                         : suspects.end(),
                            std::move(clue.line));
            suspects.resize(std::min(suspects.size(), kMaxSuspects));
        }
        if (clue.other_line && suspects.size() < kMaxSuspects && !is_named(*clue.other_line)) {
            suspects.push_back(std::move(*clue.other_line));
        }
        hints.push_back(std::move(clue.hint));
    }
    return hints;
}

}  // namespace judge::explain
