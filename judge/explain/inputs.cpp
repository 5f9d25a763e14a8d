#include "explain/inputs.hpp"

namespace judge {
namespace {

constexpr Bytes kLargestRemembered = 4 * kKiB;
constexpr Bytes kMostRemembered = 16 * kMiB;
constexpr Bytes kEntryOverhead = 200;
// Each of these holds a file descriptor.
constexpr size_t kMostLargeEntries = 64;
constexpr Bytes kMostLargeBytes = 128 * kMiB;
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

std::optional<Blob> Inputs::generated(size_t size, size_t number) {
    if (!revision_.problem().generator) {
        return std::nullopt;
    }
    const std::vector args{std::to_string(kFirstSeed + size * kSeedsPerSize + number),
                           std::to_string(size)};
    return remembered(key_of("generated", args),
                      [&] { return std::optional(revision_.tools().generate(args)); });
}

std::optional<Blob> Inputs::simpler(const Blob& input, size_t number) {
    if (!revision_.problem().shrinker) {
        return std::nullopt;
    }
    return remembered(key_of("simpler", hash_of(input), number), [&] {
        Request request = revision_.tools()
                              .program("shrinker", revision_.problem().shrinker)
                              .request(kToolLimits);
        request.command.push_back(std::to_string(number));
        request.policy = Policy::kTool;
        request.input = input;
        const Facts facts = revision_.engine().sandbox.run(std::move(request));
        if (!facts.exited_with(0)) {
            fail_on_tool("shrinker", facts);
        }
        return facts.output.empty() ? std::nullopt : std::optional(facts.output);
    });
}

std::optional<TestData> Inputs::with_answer(const Blob& input) {
    Tools& tools = revision_.tools();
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
    return answer ? std::optional(TestData{input, *answer}) : std::nullopt;
}

}  // namespace judge
