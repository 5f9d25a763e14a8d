// The comparator and its description of a difference. The input is: options, output, '|', answer.

#include "check/compare.hpp"

#include <algorithm>

#include "check/pattern.hpp"
#include "tests/fuzz/target.hpp"

void fuzz(std::string_view bytes) {
    using namespace judge;
    const unsigned choice = take_choice(bytes);
    const auto tolerance = [&](unsigned bit) {
        return (choice & bit) != 0 ? std::optional(1e-3) : std::nullopt;
    };
    const check::CompareOptions options{(choice & 1) != 0, (choice & 2) != 0, tolerance(4),
                                        tolerance(8), static_cast<check::Mode>(choice / 16 % 4)};
    const size_t bar = std::min(bytes.find('|'), bytes.size());
    const Blob output = Blob::of(bytes.substr(0, bar));
    const std::string_view right = bytes.substr(std::min(bar + 1, bytes.size()));
    const bool has_patterns = options.mode == check::Mode::kPattern;
    if (has_patterns && std::ranges::any_of(right, [](unsigned char c) { return c > 127; })) {
        return;  // a pattern must be UTF-8
    }
    const Blob answer = Blob::of(has_patterns ? check::as_patterns(right) : std::string(right));

    require(!check::find_difference(Blob::of(right), answer, options), "an answer matches itself");
    const std::optional<check::Difference> difference =
        check::find_difference(output, answer, options);
    const check::Judgement judgement = check::compare(output, answer, options);
    require(judgement.accepted == !difference, "the judgement follows the difference");
    if (difference) {
        require(difference->in_output <= output.size() && difference->in_answer <= answer.size(),
                "a difference lies in the files");
        require(!judgement.message.empty(), "a difference has words");
        require(judgement.message.english().size() < 2 * kKiB, "those words are few");
    }
}
