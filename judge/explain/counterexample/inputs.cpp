#include "explain/counterexample/inputs.hpp"

#include "explain/counterexample/frames.hpp"
#include "explain/counterexample/inferred_format.hpp"
#include "explain/counterexample/simpler_args.hpp"
#include "explain/counterexample/text_cuts.hpp"
#include "input_format/generate.hpp"

namespace judge::explain {
namespace {

constexpr Bytes kLargestRemembered = 4 * kKiB;
constexpr Bytes kMostRemembered = 16 * kMiB;
constexpr Bytes kEntryOverhead = 200;
// Each of these holds a file descriptor.
constexpr size_t kMostLargeEntries = 64;
constexpr Bytes kMostLargeBytes = 48 * kMiB;
constexpr size_t kMostSimplifiers = 8;
constexpr Bytes kLargestFileLeft = 12;  // a word or two
// Far from the small seeds that stored tests use, which may be hidden.
constexpr size_t kFirstSeed = 1'000'000;
constexpr size_t kSeedsPerSize = 1'000;

std::optional<Blob> blob_of(const std::optional<std::string>& text) {
    return text ? std::optional(Blob::of(*text)) : std::nullopt;
}

// Of all that decides what the reference solution gives.
Digest question_key(const engine::TestCase& test) {
    Hasher hasher;
    hasher.add(test.given_hash()).add(test.judges_output).add(test.status.value_or(0));
    for (const NamedBlob& file : test.expected_files) {
        hasher.add(file.name);
    }
    return hasher.finish();
}

}  // namespace

template <typename Make>
std::optional<Blob> Inputs::remembered(const Digest& key, Make make) {
    std::unique_lock lock(mutex_);
    if (const auto known = known_.find(key); known != known_.end()) {
        return blob_of(known->second);
    }
    if (const auto known = large_.find(key); known != large_.end()) {
        return known->second;
    }
    lock.unlock();
    std::optional<Blob> made = make();
    const Bytes size = made ? made->size() : 0;
    lock.lock();
    if (size <= kLargestRemembered && known_size_ < kMostRemembered) {
        known_[key] = made ? std::optional(made->text()) : std::nullopt;
        known_size_ += size + kEntryOverhead;
    } else if (made && large_.size() < kMostLargeEntries && large_size_ + size <= kMostLargeBytes) {
        large_size_ += large_.emplace(key, *made).second ? size : 0;
    }
    return made;
}

const std::optional<input_format::Format>& Inputs::input_format() {
    return format_.get(0, [&] {
        const std::optional<input_format::Format>& saved =
            revision_.tools().validators().saved_format();
        return saved || formats_ == Formats::kSaved ? saved : format_for_examples(revision_);
    });
}

const std::vector<engine::TestCase>& Inputs::frames() {
    return frames_.get(0, [&] {
        std::vector<engine::TestCase> frames = frames_for_inputs(revision_);
        // The bank holds only stdin and stdout, and so does a test that the audit adds.
        std::erase_if(frames, [&](const engine::TestCase& frame) {
            return formats_ == Formats::kSaved ? frame.is_command() || frame.checker_args
                                               : uses_stored_answers() && frame.is_command();
        });
        return frames;
    });
}

bool Inputs::can_vary(const engine::TestCase& test) const {
    return has_answers() && !expects_pattern(revision_.problem(), test) &&
           (!test.is_command() || (!uses_stored_answers() && can_vary_command(test)));
}

std::optional<engine::TestCase> Inputs::generated(size_t size, size_t number) {
    const std::optional<Blob> input =
        frames().empty() ? std::nullopt : generated_input(size, number);
    if (!input) {
        return std::nullopt;
    }
    engine::TestCase test = frames()[number % frames().size()];
    test.input = *input;
    return test;
}

std::optional<Blob> Inputs::generated_input(size_t size, size_t number) {
    if (uses_stored_answers()) {
        const auto sized = answer_bank_.inputs.find(size);
        return sized == answer_bank_.inputs.end() || number >= sized->second.size()
                   ? std::nullopt
                   : std::optional(Blob::of(sized->second[number]));
    }
    const size_t seed = kFirstSeed + size * kSeedsPerSize + number;
    return remembered(key_of("generated", size, seed), [&]() -> std::optional<Blob> {
        if (!generates_by_format()) {
            return revision_.tools().generate({std::to_string(seed), std::to_string(size)});
        }
        return blob_of(input_format() ? input_format::generate(*input_format(), size, seed)
                                      : std::nullopt);
    });
}

std::shared_ptr<input_format::Simplifier> Inputs::simplifier_of(const Blob& input) {
    return uses_stored_answers() ? nullptr : simplifier_of(input, input_format());
}

std::shared_ptr<input_format::Simplifier> Inputs::simplifier_of(
    const Blob& input, const std::optional<input_format::Format>& format) {
    if (input.size() > input_format::kLargestInput || !format) {
        return nullptr;
    }
    const std::lock_guard lock(simplifiers_mutex_);
    for (const auto& [known, simplifier] : simplifiers_) {
        if (known.fd() == input.fd()) {
            return simplifier;
        }
    }
    // One for a large input takes many times its size, so only the latest of those is kept.
    std::erase_if(simplifiers_, [&](const auto& known) {
        return known.first.size() > kLargestRemembered && input.size() > kLargestRemembered;
    });
    simplifiers_.resize(std::min(simplifiers_.size(), kMostSimplifiers - 1));
    return simplifiers_
        .emplace_front(input, std::make_shared<input_format::Simplifier>(*format, input.text()))
        .second;
}

bool Inputs::can_shrink(const engine::TestCase& test) {
    if (test.is_command()) {
        return can_vary(test) && !simpler(test, 0).is_past_last;
    }
    const auto simplifier = shrinks_by_format() ? simplifier_of(test.input) : nullptr;
    return !shrinks_by_format() || (simplifier && simplifier->fits());
}

std::optional<Blob> Inputs::simpler_input(const engine::TestCase& test, size_t number) {
    const Blob& input = test.input;
    if (test.is_command() && input.empty()) {
        return std::nullopt;
    }
    if (!shrinks_by_format()) {
        return remembered(key_of("simpler", hash_of(input), number), [&] {
            const Blob made = revision_.tools().output_of("shrinker", revision_.problem().shrinker,
                                                          {std::to_string(number)}, input);
            return made.empty() ? std::nullopt : std::optional(made);
        });
    }
    const std::shared_ptr<input_format::Simplifier> simplifier = simplifier_of(input);
    if (simplifier && (simplifier->fits() || !test.is_command())) {
        return blob_of(simplifier->at(number));
    }
    // Several lines may each answer another question.
    const std::string text =
        test.is_command() && input.size() <= kLargestRemembered ? input.text() : "";
    return text.find('\n') + 1 == text.size() ? blob_of(TextCuts::of_prose(text).at(number))
                                              : std::nullopt;
}

std::optional<Blob> Inputs::simpler_file(const engine::TestCase& test, const NamedBlob& file,
                                         size_t number) {
    if (file.content.size() <= kLargestFileLeft) {
        return std::nullopt;
    }
    const std::string text = file.content.text();
    for (const auto read : {TextCuts::of_table, TextCuts::of_prose}) {
        if (const TextCuts cuts = read(text); cuts.fits()) {
            return blob_of(cuts.at(number));
        }
    }
    const std::string role = role_of_file(test, file.name);
    const auto simplifier = simplifier_of(
        file.content, file_formats_.get(role, [&] { return format_of_files(revision_, role); }));
    return blob_of(simplifier && simplifier->fits() ? simplifier->at(number)
                                                    : TextCuts::of_records(text).at(number));
}

// The parts are stdin, each file, and the arguments.
std::optional<engine::TestCase> Inputs::simpler_part(engine::TestCase test, size_t part,
                                                     size_t number) {
    if (part > test.files.size()) {
        std::vector<problem::Args> lists = simpler_args(revision_.problem(), test);
        if (number >= lists.size()) {
            return std::nullopt;
        }
        test.args = std::move(lists[number]);
        return test;
    }
    const std::optional<Blob> made =
        part == 0 ? simpler_input(test, number) : simpler_file(test, test.files[part - 1], number);
    if (!made) {
        return std::nullopt;
    }
    (part == 0 ? test.input : test.files[part - 1].content) = *made;
    return test;
}

Candidate Inputs::simpler(const engine::TestCase& test, size_t number) {
    if (test.is_command() && !can_vary(test)) {
        return {.is_past_last = true};
    }
    const size_t parts = test.is_command() ? test.files.size() + 2 : 1;
    Candidate candidate{simpler_part(test, number % parts, number / parts)};
    candidate.is_past_last = !candidate.test;
    for (size_t part = 0; part < parts && candidate.is_past_last; ++part) {
        candidate.is_past_last =
            part == number % parts || !simpler_part(test, part, number / parts);
    }
    return candidate;
}

std::vector<engine::TestCase> Inputs::cases_of(const engine::TestCase& test, size_t most) {
    std::vector<engine::TestCase> cases;
    // A problem that explains itself is spared the reading of all its tests.
    if (test.input.size() <= kLargestRemembered && !revision_.problem().visualizer &&
        input_format()) {
        for (const std::string& text :
             input_format::cases_apart(*input_format(), test.input.text(), most)) {
            cases.emplace_back(test).input = Blob::of(text);
        }
    }
    return cases;
}

void Inputs::prepare_vetting() {
    if ((generates_by_format() || shrinks_by_format()) && input_format()) {
        vetter_.prepare();
    }
}

bool Inputs::passes_vetting(const engine::TestCase& data) {
    if (revision_.problem().validators.empty() && input_format() && input_format()->is_nested() &&
        vetter_.finds_nothing_unlike_tests(data)) {
        return false;
    }
    return remembered(key_of("vouched", question_key(data)),
                      [&] { return vetter_.accepts(data) ? std::optional(Blob()) : std::nullopt; })
        .has_value();
}

std::optional<engine::TestCase> Inputs::solve(engine::TestCase test) {
    engine::Tools& tools = revision_.tools();
    if ((!test.is_command() || !test.input.empty()) &&
        tools.validators().complaint(test.input, hash_of(test.input))) {
        return std::nullopt;
    }
    // Outside the `try`: a reference that does not build is not a fault of this one input.
    tools.program("reference", revision_.problem().reference);
    test.status = test.status.value_or(0);
    try {
        return tools.harness().solve(std::move(test));
    } catch (const JudgeError&) {
        return std::nullopt;
    }
}

std::optional<engine::TestCase> Inputs::with_answer(const engine::TestCase& candidate) {
    if (!can_vary(candidate)) {
        return std::nullopt;
    }
    engine::TestCase test = candidate;
    if (uses_stored_answers()) {
        const auto banked = test.input.size() <= kLargestRemembered
                                ? answer_bank_.answers.find(test.input.text())
                                : answer_bank_.answers.end();
        if (banked == answer_bank_.answers.end()) {
            return std::nullopt;
        }
        test.answer = Blob::of(banked->second);
        return test;
    }
    const Digest key = question_key(candidate);
    std::optional<engine::TestCase> solved;
    const auto part_of = [](engine::TestCase& whole, size_t part) -> Blob& {
        return part == 0 ? whole.answer : whole.expected_files[part - 1].content;
    };
    for (size_t part = 0; part <= test.expected_files.size(); ++part) {
        const std::optional<Blob> known = remembered(key_of("answer", key, part), [&] {
            solved = solved ? solved : solve(candidate);
            return solved ? std::optional(part_of(*solved, part)) : std::nullopt;
        });
        if (!known) {
            return std::nullopt;
        }
        part_of(test, part) = *known;
    }
    return !test.is_command() || vetter_.takes_same_course(candidate, test) ? std::optional(test)
                                                                            : std::nullopt;
}

}  // namespace judge::explain
