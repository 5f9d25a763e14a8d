// The stored form, and what the views show of it.

#include "engine/stored_form.hpp"

#include <gtest/gtest.h>

#include <random>

#include "report/html/result_html.hpp"
#include "report/json_report.hpp"
#include "report/terminal/result_view.hpp"

namespace judge {
namespace {

ExplainedResult stored_and_read(const Result& result, const Explanation& explanation = {}) {
    return {from_stored_form<Result>(unpack_json(pack_json(stored_form(result)))),
            from_stored_form<Explanation>(unpack_json(pack_json(stored_form(explanation))))};
}

// Each is built from all of its members in order, as same() takes it apart. So a new member stops
// this test from compiling until it is added here, and then fails it until it is stored.
class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    Result result() {
        Result made{bytes(),  bytes(),  verdict(),           words(),
                    number(), number(), Isolation(below(3)), bytes()};
        for (size_t left = 1 + below(3); left > 0; --left) {
            made.groups.push_back({{bytes(), number(), flag(), flag()}, flag(), number()});
        }
        for (size_t left = below(4); left > 0; --left) {
            made.tests.push_back({bytes(), below(made.groups.size()), verdict(), words(), time(),
                                  time(), size(), static_cast<int>(below(4)), flag(),
                                  maybe(Score{number(), flag()}), bytes(), flag()});
        }
        made.first_failure = made.tests.empty() ? std::nullopt : maybe(below(made.tests.size()));
        made.evidence = maybe(evidence());
        made.record = {bytes(), bytes(), bytes(), bytes(),
                       bytes(), bytes(), bytes(), {time(), size(), size()}};
        return made;
    }

    Explanation explanation() {
        return {maybe(Counterexample{verdict(), words(), evidence(), bytes(), flag(),
                                     maybe(Picture{words(), words()}), flag(), flag()}),
                words(),
                std::vector(below(3), Hint{bytes(), words()}),
                maybe(Crash{bytes(), size(), bytes(), words(), bytes()}),
                maybe(Growth{Growth::Class(below(5)), Growth::Measure(below(2)),
                             std::vector(below(3), GrowthPoint{size(), time(), size(), flag(),
                                                               time(), size()}),
                             words()}),
                std::vector(below(3), Suspect{bytes(), size(), bytes(), bytes(), words(), bytes()}),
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

    Evidence evidence() {
        return {Blob::of(bytes()),
                Blob::of(bytes()),
                Blob::of(bytes()),
                bytes(),
                {below(9), below(9)},
                {below(9), below(9)},
                flag(),
                flag()};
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
MEMBERS(Place, a, b)
MEMBERS(Group, a, b, c, d, e)
MEMBERS(GroupResult, a, b, c)
MEMBERS(TestResult, a, b, c, d, e, f, g, h, i, j, k, l)
MEMBERS(Evidence, a, b, c, d, e, f, g, h, i)
MEMBERS(ProblemLimits, a, b, c, d)
MEMBERS(Record, a, b, c, d, e, f, g, h)
MEMBERS(Result, a, b, c, d, e, f, g, h, i, j, k, l, m)
MEMBERS(Picture, a, b)
MEMBERS(Hint, a, b)
MEMBERS(Counterexample, a, b, c, d, e, f, g, h)
MEMBERS(Crash, a, b, c, d, e)
MEMBERS(Suspect, a, b, c, d, e, f)
MEMBERS(GrowthPoint, a, b, c, d, e, f, g)
MEMBERS(Growth, a, b, c, d)
MEMBERS(Explanation, a, b, c, d, e, f, g)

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
        const ExplainedResult read = stored_and_read(result, explanation);
        EXPECT_TRUE(same(read.result, result)) << seed;
        EXPECT_TRUE(same(read.explanation, explanation)) << seed;
        EXPECT_FALSE(same(read.result, dice.result())) << seed;
    }
}

TEST(StoredForm, NamesEachVerdictByItsCode) {
    for (int number = 0; number <= static_cast<int>(Verdict::kSkip); ++number) {
        EXPECT_EQ(stored_form(TestResult{.verdict = Verdict(number)}).at("verdict"),
                  code_of(Verdict(number)));
    }
}

Result result_failing_with(Evidence evidence) {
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
        const Place mark{round < 2 ? lines + 1 : 1 + dice() % lines, dice() % width};
        const Blob blob = Blob::of(text);
        const Result result = result_failing_with({blob, blob, blob, "", mark, mark});
        EXPECT_LT(pack_json(stored_form(result)).size(), 100 * kKiB);
        const ExplainedResult read = stored_and_read(result);
        EXPECT_TRUE(stored_and_read(read.result).result.evidence.value().is_cut);
        EXPECT_EQ(result_fragment(read.result, {}, {}, Locale::kEnglish),
                  result_fragment(result, {}, {}, Locale::kEnglish));
        EXPECT_EQ(render_result({}, read.result, false), render_result({}, result, false));
    }
}

TEST(StoredForm, AnotherVersionOrShapeIsRefused) {
    for (const Json& change :
         {Json{{"score", "many"}}, Json{{"version", 2}}, Json{{"verdict", "OK"}},
          Json{{"verdict", nullptr}}, Json{{"first_failure", 1}}, Json{{"groups", nullptr}},
          Json{{"tests", 7}}}) {
        Json data = stored_form(result_failing_with({}));
        data.update(change);
        EXPECT_THROW(from_stored_form<Result>(data), JudgeError) << change;
    }
}

}  // namespace
}  // namespace judge
