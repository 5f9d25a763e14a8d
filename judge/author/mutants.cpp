#include "author/mutants.hpp"

namespace judge {
namespace {

constexpr size_t kMostGlancedTimeouts = 3;

struct Downfall {
    size_t test;
    Verdict verdict;
};

// Only a run under the real limit may give TLE. Such runs are dear, so they wait until a few more
// tests have had the chance to catch the program in another way.
std::optional<Downfall> downfall_of(const ProvingGround& ground, const Program& program) {
    Examinee examinee(ground.jury(), program);
    std::vector<size_t> undecided;
    for (const size_t test : ground.cheapest_first()) {
        const Verdict verdict = undecided.size() < kMostGlancedTimeouts
                                    ? examinee.on_test(test, ground.glance(test)).verdict
                                    : Verdict::kTLE;
        if (verdict == Verdict::kTLE) {
            undecided.push_back(test);
        } else if (verdict != Verdict::kAC) {
            return Downfall{test, verdict};
        }
    }
    for (const size_t test : undecided) {
        if (const Verdict verdict = examinee.on_test(test, ground.limit()).verdict;
            verdict != Verdict::kAC) {
            return Downfall{test, verdict};
        }
    }
    return std::nullopt;
}

class Breeder {
public:
    explicit Breeder(const ProvingGround& ground)
        : ground_(ground),
          jury_(ground.jury()),
          source_(jury_.tools().source("reference", jury_.problem().reference.value())),
          original_(fingerprint_of(jury_.tools().program("reference", jury_.problem().reference))) {
    }

    MutantTrials run() {
        MutantTrials trials;
        const std::string& text = source_.units.front().text;
        for (const Mutation& mutation : mutations_of(text, source_.language->extensions.front())) {
            trials.mutants.push_back({mutation, mutation.changed_line(text)});
        }
        std::vector<std::optional<Program>> alive(trials.mutants.size());
        ground_.run_stage(say("audit.stage.mutants"), alive.size(),
                          [&](size_t index) { alive[index] = settle(trials.mutants[index]); });

        std::map<Digest, size_t> places;
        for (size_t index = 0; index < alive.size(); ++index) {
            if (const std::optional<Program>& program = alive[index]) {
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
    // Sets its fate, and gives its program if it survives.
    std::optional<Program> settle(Mutant& mutant) {
        Source source = source_;
        std::string& text = source.units.front().text;
        text = mutant.mutation.applied_to(text);
        std::optional<Program> program = jury_.engine().compiler.build(source).program;
        if (!program) {
            mutant.fate = Mutant::Fate::kNotCompiling;
            return std::nullopt;
        }
        const Digest fingerprint = fingerprint_of(*program);
        if (fingerprint == original_) {
            mutant.fate = Mutant::Fate::kSameProgram;
            return std::nullopt;
        }
        const std::optional<Downfall>& downfall =
            downfalls_.get(fingerprint, [&] { return downfall_of(ground_, *program); });
        if (!downfall) {
            return program;
        }
        mutant.fate = Mutant::Fate::kCaught;
        mutant.verdict = downfall->verdict;
        mutant.caught_by = downfall->test;
        return std::nullopt;
    }

    const ProvingGround& ground_;
    Jury& jury_;
    const Source source_;
    const Digest original_;
    Memo<Digest, std::optional<Downfall>> downfalls_;
};

}  // namespace

MutantTrials try_mutants(const ProvingGround& ground) {
    return Breeder(ground).run();
}

}  // namespace judge
