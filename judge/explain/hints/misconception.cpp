#include "explain/hints/misconception.hpp"

#include <algorithm>
#include <set>

#include "explain/counterexample/visualizer.hpp"

namespace judge::explain {
namespace {

constexpr size_t kSurveySizes[] = {3, 4, 5, 6, 8, 10};
constexpr size_t kSurveyEach = 8;
constexpr size_t kLeastForConstant = 8;
constexpr std::ptrdiff_t kLeastWrongForConstant = 4;
constexpr double kAgreement = 0.7;

struct Sample {
    Verdict verdict = Verdict::kSkip;
    Digest input;
    Digest output;
    std::vector<Clue> clues;
};

std::vector<Clue> clues_in(Revision& revision, const engine::Evidence& evidence) {
    return visualize(revision, {evidence.input(), evidence.answer(), evidence.output()}).clues;
}

std::vector<Sample> survey(const Subject& subject, size_t each, const Effort& effort) {
    const Deadline deadline(effort.time);
    std::vector<Sample> samples(std::size(kSurveySizes) * each);
    parallel_for(samples.size(), effort.jobs, [&](size_t i) {
        const size_t size = kSurveySizes[i % std::size(kSurveySizes)];
        const std::optional<engine::TestCase> input =
            deadline.has_passed() ? std::nullopt
                                  : subject.inputs().generated(size, i / std::size(kSurveySizes));
        if (const auto test_run = input && !input->is_command()
                                      ? subject.run_briefly(*input, effort)
                                      : std::nullopt) {
            samples[i] = {test_run->result.verdict, hash_of(input->input),
                          hash_of(test_run->evidence->output())};
            if (samples[i].verdict == Verdict::kWA) {
                samples[i].clues = clues_in(subject.inputs().revision(), *test_run->evidence);
            }
        }
    });
    std::set<Digest> seen;
    std::erase_if(samples, [&](const Sample& sample) {
        return sample.verdict == Verdict::kSkip || !seen.insert(sample.input).second;
    });
    return samples;
}

std::optional<Observation> constant_output(const std::vector<Sample>& samples,
                                           const engine::Evidence& failure) {
    const Digest output = hash_of(failure.output());
    if (samples.size() < kLeastForConstant ||
        std::ranges::count(samples, output, &Sample::output) != std::ssize(samples) ||
        std::ranges::count(samples, Verdict::kWA, &Sample::verdict) < kLeastWrongForConstant) {
        return std::nullopt;
    }
    if (failure.printed().size() != failure.output().size()) {
        return std::nullopt;  // it printed prompts too
    }
    if (failure.output().empty()) {
        return Observation{{"no-output", say("hint.no_output", samples.size())}};
    }
    return Observation{{"same-output", say("hint.same_output", samples.size())}};
}

bool failures_agree(const Clue& clue, const std::vector<Sample>& samples) {
    bool is_telling = clue.is_telling;
    double failures = 1;
    double fitting = 1;
    for (const Sample& sample : samples) {
        const auto same = std::ranges::find_if(sample.clues, [&](const Clue& other) {
            return other.observation.seen.id == clue.observation.seen.id;
        });
        failures += sample.verdict == Verdict::kWA ? 1 : 0;
        if (same != sample.clues.end()) {
            ++fitting;
            is_telling = is_telling || same->is_telling;
        }
    }
    return is_telling && fitting >= kAgreement * failures;
}

}  // namespace

std::optional<Observation> name_misconception(const Subject& subject,
                                              const engine::Evidence& failure,
                                              const Effort& effort) {
    effort.report(say("explain.surveying"));
    const std::vector<Clue> clues = clues_in(subject.inputs().revision(), failure);
    const Digest output = hash_of(failure.output());
    const auto is_other = [&](const Sample& sample) { return sample.output != output; };
    if (!subject.inputs().revision().problem().reference ||
        (clues.empty() && std::ranges::any_of(survey(subject, 1, effort), is_other))) {
        return std::nullopt;
    }
    const std::vector<Sample> samples =
        survey(subject, subject.language().is_native() ? kSurveyEach : kSurveyEach / 2, effort);
    if (std::optional<Observation> constant = constant_output(samples, failure)) {
        return constant;
    }
    for (const Clue& clue : clues) {
        if (failures_agree(clue, samples)) {
            return clue.observation;
        }
    }
    return std::nullopt;
}

}  // namespace judge::explain
