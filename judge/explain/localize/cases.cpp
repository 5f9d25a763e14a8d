#include "explain/localize/cases.hpp"

#include <algorithm>
#include <set>

#include "base/strings.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMaxTestsLookedAt = 200;
constexpr size_t kMaxSmallTests = 16;
constexpr Bytes kMaxSmallTestSize = 4 * kKiB;
constexpr size_t kFreshSizes[] = {2, 3, 4, 6, 8, 12};
constexpr size_t kFreshPerSize = 5;
// Past the numbers that the search for an example has drawn.
constexpr size_t kFirstFreshNumber = 1000;
constexpr Bytes kAnswerBytesRead = 2 * kKiB;

// Loading a generated test may mean making it, so only those that were run are looked at.
// `with_skipped` adds the stored ones. A lab's keep their order, as neighbours try the same
// function.
std::vector<Case> judged_tests(Revision& revision, const Result& result, bool with_skipped) {
    std::multimap<std::pair<bool, Bytes>, Case> in_order;
    for (size_t test = 0; test < result.tests.size(); ++test) {
        const Verdict verdict = result.tests[test].verdict;
        if ((test < kMaxTestsLookedAt || test == result.first_failure) &&
            (verdict != Verdict::kSkip ||
             (with_skipped && !revision.problem().tests[test].recipe))) {
            const Case known{Case::Origin::kTest, load_with_named_files(revision, test),
                             verdict == Verdict::kAC};
            const Bytes rank = revision.problem().harness->takes_input ? known.data.size() : 0;
            in_order.emplace(std::pair(known.is_known_to_pass, rank), known);
        }
    }
    std::vector<Case> tests;
    for (const auto& [rank, known] : in_order) {
        tests.push_back(known);
    }
    return tests;
}

std::vector<Case> fresh_cases(Inputs& inputs, const Effort& effort) {
    if (const Problem& problem = inputs.revision().problem();
        !problem.reference || !problem.harness->takes_input) {
        return {};
    }
    std::vector<std::optional<engine::TestCase>> made(std::size(kFreshSizes) * kFreshPerSize);
    parallel_for(made.size(), effort.jobs, [&](size_t i) {
        const std::optional<engine::TestCase> input =
            inputs.generated(kFreshSizes[i / kFreshPerSize], kFirstFreshNumber + i);
        made[i] = input && given_size(*input) <= kMaxSmallTestSize ? inputs.with_answer(*input)
                                                                   : std::nullopt;
        if (made[i] && inputs.generates_by_guess() && !inputs.passes_vetting(*made[i])) {
            made[i].reset();
        }
    });
    std::vector<Case> cases;
    for (std::optional<engine::TestCase>& data : made) {
        if (data && data->answer.size() <= 16 * kMaxSmallTestSize) {
            cases.push_back({Case::Origin::kFresh, std::move(*data)});
        }
    }
    return cases;
}

}  // namespace

std::vector<const Case*> Cases::beside_failure() const {
    std::vector<const Case*> all;
    for (const auto* list : {&tests, &fresh}) {
        for (const Case& other : *list) {
            all.push_back(&other);
        }
    }
    return all;
}

mutate::AnswerLines Cases::answer_lines() const {
    mutate::AnswerLines lines;
    const auto add = [&](const Case& known) {
        std::string text = known.data.answer.text(kAnswerBytesRead);
        for (const NamedBlob& file : known.data.expected_files) {
            const std::string start = file.content.text(kAnswerBytesRead);
            text += start.find('\0') == std::string::npos ? start : "";
        }
        for (const std::string_view line : split_lines(text)) {
            lines.emplace_back(line);
        }
    };
    if (failure) {
        add(*failure);
    }
    std::ranges::for_each(tests, add);
    std::ranges::for_each(fresh, add);
    return lines;
}

Cases cases_for(Inputs& inputs, const Result& result, const engine::TestCase* example,
                const Effort& effort) {
    Cases cases{.tests = judged_tests(inputs.revision(), result, example != nullptr),
                .fresh = fresh_cases(inputs, effort)};
    if (example != nullptr) {
        const bool is_test = !inputs.revision().problem().harness->takes_input;
        cases.failure = {is_test ? Case::Origin::kTest : Case::Origin::kExample, *example};
    } else if (!cases.tests.empty() && !cases.tests.front().is_known_to_pass) {
        cases.failure = cases.tests.front();
    }
    std::erase_if(cases.tests,
                  [](const Case& test) { return test.data.size() > kMaxSmallTestSize; });
    std::set<Digest> seen{cases.failure ? cases.failure->data.given_hash() : Digest()};
    const auto is_repeat = [&](const Case& next) {
        return !seen.insert(next.data.given_hash()).second;
    };
    std::erase_if(cases.tests, is_repeat);
    std::erase_if(cases.fresh, is_repeat);
    // Half for those that pass, which are what a lucky edit breaks.
    const auto passing = std::ranges::find(cases.tests, true, &Case::is_known_to_pass);
    if (passing - cases.tests.begin() > static_cast<std::ptrdiff_t>(kMaxSmallTests / 2)) {
        cases.tests.erase(cases.tests.begin() + kMaxSmallTests / 2, passing);
    }
    cases.tests.resize(std::min(cases.tests.size(), kMaxSmallTests));
    return cases;
}

}  // namespace judge::explain
