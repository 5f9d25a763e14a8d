#include "explain/counterexample/inputs.hpp"

#include "explain/counterexample/inferred_format.hpp"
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
// Far from the small seeds that stored tests use, which may be hidden.
constexpr size_t kFirstSeed = 1'000'000;
constexpr size_t kSeedsPerSize = 1'000;

}  // namespace

template <typename Make>
std::optional<Blob> Inputs::remembered(const Digest& key, Make make) {
    std::unique_lock lock(mutex_);
    if (const auto known = known_.find(key); known != known_.end()) {
        return known->second ? std::optional(Blob::of(*known->second)) : std::nullopt;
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

std::optional<Blob> Inputs::generated(size_t size, size_t number) {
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
        const auto text =
            input_format() ? input_format::generate(*input_format(), size, seed) : std::nullopt;
        return text ? std::optional(Blob::of(*text)) : std::nullopt;
    });
}

std::shared_ptr<input_format::Simplifier> Inputs::simplifier_of(const Blob& input) {
    if (input.size() > input_format::kLargestInput || uses_stored_answers() || !input_format()) {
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
        .emplace_front(input,
                       std::make_shared<input_format::Simplifier>(*input_format(), input.text()))
        .second;
}

bool Inputs::can_shrink(const Blob& input) {
    const auto simplifier = shrinks_by_format() ? simplifier_of(input) : nullptr;
    return !shrinks_by_format() || (simplifier && simplifier->fits());
}

std::optional<Blob> Inputs::simpler(const Blob& input, size_t number) {
    if (!shrinks_by_format()) {
        return remembered(key_of("simpler", hash_of(input), number),
                          [&] { return run_shrinker(input, number); });
    }
    const std::shared_ptr<input_format::Simplifier> simplifier = simplifier_of(input);
    const std::optional<std::string> text = simplifier ? simplifier->at(number) : std::nullopt;
    return text ? std::optional(Blob::of(*text)) : std::nullopt;
}

std::vector<Blob> Inputs::cases_of(const Blob& input, size_t most) {
    std::vector<Blob> cases;
    // A problem that explains itself is spared the reading of all its tests.
    if (input.size() <= kLargestRemembered && !revision_.problem().visualizer && input_format()) {
        for (const std::string& text :
             input_format::cases_apart(*input_format(), input.text(), most)) {
            cases.push_back(Blob::of(text));
        }
    }
    return cases;
}

std::optional<Blob> Inputs::run_shrinker(const Blob& input, size_t number) {
    sandbox::Request request = revision_.tools()
                                   .program("shrinker", revision_.problem().shrinker)
                                   .request(check::kToolLimits);
    request.command.push_back(std::to_string(number));
    request.policy = sandbox::Policy::kTool;
    request.input = input;
    const sandbox::Facts facts = revision_.engine().sandbox.run(std::move(request));
    if (!facts.exited_with(0)) {
        check::fail_on_tool("shrinker", facts);
    }
    return facts.output.empty() ? std::nullopt : std::optional(facts.output);
}

void Inputs::prepare_vetting() {
    if ((generates_by_format() || shrinks_by_format()) && input_format()) {
        vetter_.prepare();
    }
}

bool Inputs::passes_vetting(const engine::TestCase& data) {
    return remembered(key_of("vouched", hash_of(data.input)),
                      [&] { return vetter_.accepts(data) ? std::optional(Blob()) : std::nullopt; })
        .has_value();
}

std::optional<engine::TestCase> Inputs::with_answer(const Blob& input) {
    if (uses_patterns_) {
        return std::nullopt;
    }
    if (uses_stored_answers()) {
        const auto banked = input.size() <= kLargestRemembered
                                ? answer_bank_.answers.find(input.text())
                                : answer_bank_.answers.end();
        return banked == answer_bank_.answers.end()
                   ? std::nullopt
                   : std::optional(engine::TestCase{input, Blob::of(banked->second)});
    }
    engine::Tools& tools = revision_.tools();
    const Digest hash = hash_of(input);
    const std::optional<Blob> answer =
        remembered(key_of("answer", hash), [&]() -> std::optional<Blob> {
            if (tools.validators().complaint(input, hash)) {
                return std::nullopt;
            }
            // Outside the `try`: a reference that does not build is not a fault of this one input.
            tools.program("reference", revision_.problem().reference);
            try {
                return tools.solve(input);
            } catch (const JudgeError&) {
                return std::nullopt;
            }
        });
    return answer ? std::optional(engine::TestCase{input, *answer}) : std::nullopt;
}

}  // namespace judge::explain
