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

struct Sample {
    Verdict verdict = Verdict::kSkip;
    Digest input;
    Digest output;
    engine::Evidence evidence;
};

VisualizerHints hints_on(Revision& revision, const engine::Evidence& evidence) {
    return visualize(revision, {evidence.input(), evidence.answer(), evidence.output()}).hints;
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
                          hash_of(test_run->evidence->output()), *test_run->evidence};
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

std::vector<VisualizerHints> hints_on_each(Revision& revision, std::vector<Sample> samples,
                                           Verdict verdict, const Effort& effort) {
    std::erase_if(samples, [&](const Sample& sample) { return sample.verdict != verdict; });
    std::vector<VisualizerHints> hints(samples.size());
    parallel_for(samples.size(), effort.jobs,
                 [&](size_t i) { hints[i] = hints_on(revision, samples[i].evidence); });
    return hints;
}

}  // namespace

std::optional<Observation> name_misconception(const Subject& subject,
                                              const engine::Evidence& failure,
                                              const Effort& effort) {
    effort.report(say("explain.surveying"));
    Revision& revision = subject.inputs().revision();
    const VisualizerHints example = hints_on(revision, failure);
    const Digest output = hash_of(failure.output());
    const auto is_other = [&](const Sample& sample) { return sample.output != output; };
    if (!revision.problem().reference ||
        (example.fits.empty() && std::ranges::any_of(survey(subject, 1, effort), is_other))) {
        return std::nullopt;
    }
    const std::vector<Sample> samples =
        survey(subject, subject.language().is_native() ? kSurveyEach : kSurveyEach / 2, effort);
    if (std::optional<Observation> constant = constant_output(samples, failure)) {
        return constant;
    }
    if (example.fits.empty()) {
        return std::nullopt;
    }
    return agreed_hint(example, hints_on_each(revision, samples, Verdict::kWA, effort),
                       hints_on_each(revision, samples, Verdict::kAC, effort));
}

}  // namespace judge::explain
