// The stored form, and what the views show of it.

#include "engine/stored_form.hpp"

#include <gtest/gtest.h>

#include <random>

#include "report/html/result_html.hpp"
#include "report/json_report.hpp"
#include "report/terminal/result_view.hpp"
#include "term/test_view.hpp"

namespace judge::report {
namespace {

explain::ExplainedResult stored_and_read(const Result& result,
                                         const Explanation& explanation = {}) {
    return {engine::from_stored_form<Result>(unpack_json(pack_json(engine::stored_form(result)))),
            engine::from_stored_form<Explanation>(
                unpack_json(pack_json(engine::stored_form(explanation))))};
}

// Each is built from all of its members in order, as same() takes it apart. So a new member stops
// this test from compiling until it is added here, and then fails it until it is stored.
class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    Result result() {
        Result made{
            bytes(), bytes(), verdict(), words(), number(), number(), sandbox::Isolation(below(3)),
            bytes()};
        for (size_t left = 1 + below(3); left > 0; --left) {
            made.groups.push_back({{bytes(), number(), flag(), flag()}, flag(), number(), bytes()});
        }
        for (size_t left = below(4); left > 0; --left) {
            made.tests.push_back({bytes(), below(made.groups.size()), verdict(), words(), time(),
                                  time(), size(), static_cast<int>(below(4)), flag(),
                                  maybe(check::Score{number(), flag()}), bytes(), flag(), words()});
        }
        made.first_failure = made.tests.empty() ? std::nullopt : maybe(below(made.tests.size()));
        made.evidence = maybe(evidence());
        made.visible_evidence = maybe(evidence());
        made.record = {bytes(), bytes(), bytes(), bytes(),
                       bytes(), bytes(), bytes(), {time(), size(), size()},
                       flag()};
        return made;
    }

    Explanation explanation() {
        return {maybe(explain::Counterexample{verdict(), words(), evidence(), bytes(), flag(),
                                              maybe(explain::Picture{words(), words()}), flag(),
                                              flag(), static_cast<int>(below(4))}),
                words(),
                std::vector(below(3), explain::Hint{bytes(), words(), below(9)}),
                maybe(explain::Crash{bytes(), size(), bytes(), words(), bytes()}),
                maybe(explain::Growth{
                    explain::Growth::Class(below(5)), explain::Growth::Measure(below(2)),
                    std::vector(below(3), explain::GrowthPoint{size(), time(), size(), flag(),
                                                               time(), size()}),
                    words()}),
                std::vector(below(3), explain::Suspect{bytes(), size(),
                                                       FaultKind(below(mutate::kFaultCodes.size())),
                                                       bytes(), words(), bytes(), flag()}),
                maybe(explain::Shortfall(below(2))),
                flag()};
    }

private:
    size_t below(size_t limit) { return random_() % limit; }
    bool flag() { return below(2) == 1; }
    Bytes size() { return flag() ? 0 : random_() * kKiB; }
    Duration time() { return Duration(size()); }
    double number() { return flag() ? 0 : static_cast<double>(random_()) / 3 - 1e8; }
    Verdict verdict() { return Verdict(below(9)); }

    std::string bytes() {
        std::string made(below(3) * 4, '\0');
        std::ranges::generate(made, [&] { return static_cast<char>(random_()); });
        return made;
    }

    Text words() {
        Text made = bytes();
        made.set(Locale::kChinese, flag() ? bytes() : made.english());
        return made;
    }

    engine::Evidence evidence() {
        return {std::vector(below(3), engine::Pane{engine::Pane::Role(below(12)),
                                                   Blob::of(bytes()),
                                                   {below(9), below(9)},
                                                   bytes(),
                                                   flag(),
                                                   flag()}),
                bytes(), flag(), std::vector(below(3), bytes())};
    }

    template <typename Value>
    std::optional<Value> maybe(Value value) {
        return flag() ? std::optional(std::move(value)) : std::nullopt;
    }

    std::mt19937 random_;
};

template <typename Value>
bool same(const Value& left, const Value& right);

template <typename Value>
bool same(const std::optional<Value>& left, const std::optional<Value>& right) {
    return left && right ? same(*left, *right) : !left && !right;
}

template <typename Value>
bool same(const std::vector<Value>& left, const std::vector<Value>& right) {
    return std::ranges::equal(left, right, [](auto& a, auto& b) { return same(a, b); });
}

#define MEMBERS(Type, ...)                 \
    auto members(const Type& value) {      \
        const auto& [__VA_ARGS__] = value; \
        return std::tie(__VA_ARGS__);      \
    }
MEMBERS(check::Place, a, b)
MEMBERS(problem::Group, a, b, c, d, e, f, g, h, i)
MEMBERS(engine::GroupResult, a, b, c, d)
MEMBERS(engine::TestResult, a, b, c, d, e, f, g, h, i, j, k, l, m)
MEMBERS(engine::Pane, a, b, c, d, e, f, g)
MEMBERS(engine::Evidence, a, b, c, d)
MEMBERS(problem::ProblemLimits, a, b, c, d)
MEMBERS(engine::Record, a, b, c, d, e, f, g, h, i)
MEMBERS(Result, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
MEMBERS(explain::Picture, a, b)
MEMBERS(explain::Hint, a, b, c)
MEMBERS(explain::Counterexample, a, b, c, d, e, f, g, h, i)
MEMBERS(explain::Crash, a, b, c, d, e)
MEMBERS(explain::Suspect, a, b, c, d, e, f, g)
MEMBERS(explain::GrowthPoint, a, b, c, d, e, f, g)
MEMBERS(explain::Growth, a, b, c, d)
MEMBERS(Explanation, a, b, c, d, e, f, g, h)

template <typename Value>
bool same(const Value& left, const Value& right) {
    if constexpr (std::same_as<Value, Blob>) {
        return left.text() == right.text();
    } else if constexpr (requires { members(left); }) {
        return std::apply(
            [&](const auto&... own) {
                return std::apply([&](const auto&... other) { return (same(own, other) && ...); },
                                  members(right));
            },
            members(left));
    } else {
        return left == right;
    }
}

TEST(StoredForm, GivesBackEveryMemberOfAnyResult) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        const Result result = dice.result();
        const Explanation explanation = dice.explanation();
        const explain::ExplainedResult read = stored_and_read(result, explanation);
        EXPECT_TRUE(same(read.result, result)) << seed;
        EXPECT_TRUE(same(read.explanation, explanation)) << seed;
        EXPECT_FALSE(same(read.result, dice.result())) << seed;
    }
}

TEST(StoredForm, NamesEachVerdictByItsCode) {
    for (int number = 0; number <= static_cast<int>(Verdict::kSkip); ++number) {
        EXPECT_EQ(engine::stored_form(engine::TestResult{.verdict = Verdict(number)}).at("verdict"),
                  problem::code_of(Verdict(number)));
    }
}

Result result_failing_with(engine::Evidence evidence) {
    return {.verdict = Verdict::kWA,
            .groups = {{{"small", 40}}},
            .tests = {{"small/1", 0, Verdict::kWA}},
            .first_failure = 0,
            .evidence = std::move(evidence)};
}

TEST(StoredForm, LongEvidenceIsCutButShowsTheSame) {
    std::mt19937 dice(1);
    for (int round = 0; round < 20; ++round) {
        const size_t width = round % 2 == 0 ? 30 : 30'000;
        const size_t lines = 600'000 / width;
        std::string text;
        for (size_t i = 0; i < lines * width; ++i) {
            text += (i + 1) % width == 0 ? '\n' : "0123456 "[dice() % 8];
        }
        const check::Place mark{round < 2 ? lines + 1 : 1 + dice() % lines, dice() % width};
        const Blob blob = Blob::of(text);
        const Result result =
            result_failing_with(engine::Evidence::of(blob, blob, blob, "", mark, mark));
        EXPECT_LT(pack_json(engine::stored_form(result)).size(), 100 * kKiB);
        const explain::ExplainedResult read = stored_and_read(result);
        EXPECT_TRUE(stored_and_read(read.result).result.evidence.value().is_cut);
        EXPECT_EQ(result_fragment(term::whole_view(read.result), {}, Locale::kEnglish),
                  result_fragment(term::whole_view(result), {}, Locale::kEnglish));
        EXPECT_EQ(render_result({}, read.result, false), render_result({}, result, false));
    }
}

TEST(StoredForm, AnotherVersionOrShapeIsRefused) {
    for (const Json& change :
         {Json{{"score", "many"}}, Json{{"version", 2}}, Json{{"verdict", "OK"}},
          Json{{"verdict", nullptr}}, Json{{"first_failure", 1}}, Json{{"groups", nullptr}},
          Json{{"tests", 7}}}) {
        Json data = engine::stored_form(result_failing_with({}));
        data.update(change);
        EXPECT_THROW(engine::from_stored_form<Result>(data), JudgeError) << change;
    }
}

}  // namespace
}  // namespace judge::report
