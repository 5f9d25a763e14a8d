#include "author/mutants.hpp"

#include "compile/framework.hpp"
#include "engine/rules/rules.hpp"
#include "engine/student_files.hpp"

namespace judge::author {
namespace {

constexpr size_t kMostGlancedTimeouts = 3;

struct FirstFailure {
    size_t test;
    Verdict verdict;
};

// Only a run under the real limit may give TLE. Such runs are dear, so they wait until a few more
// tests have had the chance to catch the program in another way.
std::optional<FirstFailure> failure_of(const Baseline& baseline, const compile::Program& program) {
    MeasuredProgram measured(baseline.revision(), program);
    if (const Problem& problem = baseline.revision().problem();
        problem.lab.framework != nullptr && problem.lab.framework->shares_process) {
        for (size_t test = 0; test < problem.tests.size(); ++test) {
            if (const Verdict verdict = measured.among_other_tests(test).verdict;
                is_failure(verdict)) {
                return FirstFailure{test, verdict};
            }
        }
        return std::nullopt;
    }
    std::vector<size_t> undecided;
    for (const size_t test : baseline.cheapest_first()) {
        const Verdict verdict = undecided.size() < kMostGlancedTimeouts
                                    ? measured.on_test(test, baseline.glance(test)).verdict
                                    : Verdict::kTLE;
        if (verdict == Verdict::kTLE) {
            undecided.push_back(test);
        } else if (verdict != Verdict::kAC) {
            return FirstFailure{test, verdict};
        }
    }
    for (const size_t test : undecided) {
        if (const Verdict verdict = measured.on_test(test, baseline.limit(test)).verdict;
            verdict != Verdict::kAC) {
            return FirstFailure{test, verdict};
        }
    }
    return std::nullopt;
}

class MutantTester {
public:
    explicit MutantTester(const Baseline& baseline)
        : baseline_(baseline),
          revision_(baseline.revision()),
          source_(revision_.tools().source("reference", revision_.problem().reference.value())),
          original_(fingerprint_of(
              revision_.tools().program("reference", revision_.problem().reference))) {}

    MutantTrials run() {
        MutantTrials trials;
        for (const engine::StudentFile& file : engine::student_files(source_)) {
            // A plain program's other files may be a library that it merely uses.
            if (!file.is_main && revision_.problem().submit.empty()) {
                continue;
            }
            const std::string text(file.text);
            for (const mutate::Edit& edit :
                 mutate::mutations_of(text, source_.language->extensions.front())) {
                const mutate::Patch& patch = edit.patches.front();
                const size_t line_start = file.text.substr(0, patch.offset).rfind('\n') + 1;
                trials.mutants.push_back({.edit = edit,
                                          .column = patch.offset - line_start + 1,
                                          .from = text.substr(patch.offset, patch.size),
                                          .changed_line = mutate::edited_lines(text, edit),
                                          .file = std::string(file.name)});
                texts_.push_back(file.text);
            }
        }
        std::vector<std::optional<compile::Program>> alive(trials.mutants.size());
        baseline_.run_stage(say("audit.stage.mutants"), alive.size(), [&](size_t index) {
            alive[index] = settle(trials.mutants[index], texts_[index]);
        });

        std::map<Digest, size_t> places;
        for (size_t index = 0; index < alive.size(); ++index) {
            if (const std::optional<compile::Program>& program = alive[index]) {
                const auto [place, is_new] =
                    places.try_emplace(fingerprint_of(*program), places.size());
                if (is_new) {
                    trials.survivors.push_back({*program});
                }
                trials.survivors[place->second].mutants.push_back(index);
            }
        }
        return trials;
    }

private:
    bool keeps_rules(const compile::Program& program) const {
        return engine::keeps_rules(revision_.engine(), revision_.problem(), program);
    }

    // Sets its fate, and gives its program if it survives.
    std::optional<compile::Program> settle(Mutant& mutant, std::string_view original) {
        Source source = source_;
        for (auto* files : {&source.units, &source.headers}) {
            for (compile::SourceFile& file : *files) {
                file.text = !file.is_provided && file.text == original
                                ? mutate::with_patches(file.text, mutant.edit.patches)
                                : file.text;
            }
        }
        std::optional<compile::Program> program = revision_.tools().harness().build(source).program;
        if (!program) {
            mutant.fate = Mutant::Fate::kNotCompiling;
            return std::nullopt;
        }
        const Digest fingerprint = fingerprint_of(*program);
        if (fingerprint == original_) {
            mutant.fate = Mutant::Fate::kSameProgram;
            return std::nullopt;
        }
        const std::optional<FirstFailure>& failure =
            failures_.get(fingerprint, [&] { return failure_of(baseline_, *program); });
        // No test need catch what a rule does.
        if (!failure && !keeps_rules(*program) &&
            keeps_rules(revision_.tools().program("reference", revision_.problem().reference))) {
            mutant.fate = Mutant::Fate::kNotCompiling;
            return std::nullopt;
        }
        if (!failure) {
            return program;
        }
        // In a lab, it may be only some tests that do not compile with it.
        mutant.fate = failure->verdict == Verdict::kCE && !source.language->interpreted
                          ? Mutant::Fate::kNotCompiling
                          : Mutant::Fate::kCaught;
        mutant.verdict = failure->verdict;
        mutant.caught_by = failure->test;
        return std::nullopt;
    }

    const Baseline& baseline_;
    Revision& revision_;
    const Source source_;
    const Digest original_;
    std::vector<std::string_view> texts_;  // by mutant, of the file that it changes
    Memo<Digest, std::optional<FirstFailure>> failures_;
};

}  // namespace

MutantTrials try_mutants(const Baseline& baseline) {
    return MutantTester(baseline).run();
}

}  // namespace judge::author
