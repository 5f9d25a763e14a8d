#include <gmock/gmock.h>

#include <random>

#include "base/error.hpp"
#include "base/json.hpp"
#include "input_format/generate.hpp"
#include "input_format/infer.hpp"
#include "input_format/notation.hpp"
#include "input_format/rules.hpp"
#include "input_format/simplifier.hpp"

namespace judge::input_format {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using Tests = std::vector<std::string>;

// By way of its text, as the judge keeps it.
std::optional<Format> learned(const Tests& visible, const Tests& hidden = {},
                              const InferOptions& options = {}) {
    std::vector<Sample> samples;
    for (const Tests* tests : {&visible, &hidden}) {
        for (const std::string& test : *tests) {
            samples.push_back({test.size(), tests == &hidden, [test] { return Blob::of(test); }});
        }
    }
    const std::optional<Format> format = infer(samples, options);
    if (!format) {
        return std::nullopt;
    }
    const std::string text = to_text(*format);
    Format saved = parse_format(text, text);
    EXPECT_EQ(to_text(saved), text);
    for (const std::string& test : visible) {
        const std::optional<Misfit> misfit = misfit_of(saved, test);
        EXPECT_FALSE(misfit) << text << test << misfit->reason.english();
    }
    return saved;
}

std::string learned_text(const Tests& visible, const Tests& hidden = {}) {
    const std::optional<Format> format = learned(visible, hidden);
    return format ? to_text(*format) : "none";
}

// What is generated, and every first step of shrinking it or a test.
Tests examples_from(const Tests& visible, const Tests& hidden = {}) {
    const Format format = learned(visible, hidden).value();
    std::set<std::string> starts;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        if (const std::optional<std::string> input = generate(format, 1 + seed % 6, seed)) {
            starts.insert(*input);
        }
    }
    EXPECT_GE(starts.size(), 6U) << to_text(format);
    starts.insert(visible.begin(), visible.end());
    std::set<std::string> all = starts;
    for (const std::string& start : starts) {
        Simplifier simplifier(format, start);
        for (size_t number = 0; const auto simpler = simplifier.at(number); ++number) {
            all.insert(*simpler);
        }
    }
    return {all.begin(), all.end()};
}

// The first test, made as small as it gets while it has `kept` in it.
std::string smallest(const Tests& tests, const std::string& kept = "") {
    const Format format = learned(tests).value();
    std::string input = tests.front();
    for (bool has_moved = true; std::exchange(has_moved, false);) {
        Simplifier simplifier(format, input);
        for (size_t number = 0; !has_moved && simplifier.at(number); ++number) {
            has_moved = simplifier.at(number)->find(kept) != std::string::npos;
            input = has_moved ? *simplifier.at(number) : input;
        }
    }
    return input;
}

std::string breach(const std::string& format, const std::string& input) try {
    const std::optional<Misfit> misfit = misfit_of(parse_format(format, "f"), input);
    return misfit ? std::to_string(misfit->line) + ": " + misfit->reason.english() : "";
} catch (const JudgeError& error) {
    return error.what();
}

TEST(Nested, ACallIsARecordOfItsArguments) {
    EXPECT_EQ(learned_text({"find(40, (-5, 12, 13))", "find(-8, [12, 30])", "find(13, ())",
                            "find(0, (-4, 1, 3, 5, 7, 30))"}),
              "record find(?, ?)\n"
              "  a int -8..40\n"
              "  list n:0..6 (?, ?) or [?, ?]\n"
              "    b int -5..30 rising distinct\n"
              "  end\n"
              "end\n");
}

TEST(Nested, ShrinksHoweverTheFunctionIsFed) {
    const auto fed = [](const std::string& before, const std::string& between,
                        const std::string& after) {
        Tests tests;
        for (const auto& [list, number] :
             {std::pair{"[30, -7, 9, 9, 0, 12]", "15"}, {"[4]", "0"}, {"[8, 2]", "-9"}}) {
            tests.emplace_back(before).append(list).append(between).append(number).append(after);
        }
        EXPECT_EQ(smallest(tests, "-7"), before + "[-7]" + between + "0" + after);
    };
    fed("f(", ", ", ")\n");
    fed("Solution.run(", ", k=", ")");
    fed("", ", ", "\n");
    fed("", " ", "\n");
    fed("", "\n", "\n");
    fed("", "\r\n", "\r\n");
    fed("nums = ", ", k = ", "\n");
    fed("text = ", "\nword = ", "\n");
    fed("[", ", ", "]\n");
    fed("{\n  \"nums\": ", ",\n  \"k\": ", "\n}\n");
    fed("apply(lambda a, b: a + b, ", ", TABLE, ", ")\n");
}

TEST(Nested, KeepsEachTypeAsPythonReadsIt) {
    EXPECT_EQ(smallest({"f((5, 6, 7))", "f(())", "f((6, 1))"}, "7"), "f((7,))");
    EXPECT_EQ(smallest({"f((5, 6, 7,))", "f(())", "f((6, 1))"}), "f(())");
    EXPECT_EQ(smallest({"f({5, 6, 7})", "f({1})", "f(set())", "f({9, 2})"}), "f({1})");
    EXPECT_EQ(smallest({"f([2.5, 7.25, 1.0])", "f([0.0])", "f([3.5, 3.5])"}), "f([0.0])");
    EXPECT_EQ(smallest({"f({'ab': 4, 'c': 7})", "f({})", "f({'bb': 0, 'a': 9, 'ca': 0})"}, "7"),
              "f({'a': 7})");
    EXPECT_EQ(smallest({"[3, null, 9, 4, null]", "[]", "[1, 1]"}, "null"), "[null]");
    EXPECT_EQ(smallest({"f([True, False, True])", "f([])", "f([True, True])"}, "False"),
              "f([False])");
    EXPECT_EQ(smallest({"'abba cab'", "'b'", "'cc b'"}, "c"), "'c'");
    EXPECT_EQ(smallest({"[\n  [1, 2],\n  [7, 0],\n  [3, 3]\n]\n", "[]", "[[0, 9]]"}, "7"),
              "[\n  [7, 0]\n]\n");
    EXPECT_EQ(smallest({"9, 4, 7, 1, 8, 7", "0", "5, 2"}, "7"), "7");
}

TEST(Nested, KeepsFunctionsAndTheirTypesApart) {
    const Tests tests{"count(3, [3, 1, 3])",    "count(9, [])",          "count(0, [5, 2])",
                      "count('a', ['b', 'a'])", "count('c', ['a'])",     "total([1, 9], PRICES)",
                      "total([4], PRICES)",     "total(BASKET, PRICES)", "reset()"};
    for (const std::string& example : examples_from(tests)) {
        EXPECT_THAT(example, MatchesRegex("(count\\([0-9], \\[[0-9, ]*\\]\\)|"
                                          "count\\('[ac]', \\[['ab, ]*\\]\\)|"
                                          "total\\((\\[[0-9, ]+\\]|BASKET), PRICES\\)|"
                                          "reset\\(\\))\n?"));
    }
}

TEST(Nested, TakesNamesAndStringsWithAGrammarOnlyAsTheyAre) {
    const Tests tests{R"x(f(["Ann", "Bo"], "2024-01-31", "a@b.c", "XIV", "(())", "é\n"))x",
                      R"x(f(["Cy"], "1999-12-01", "me@x.de", "IX", "()", "\"q\""))x"};
    const auto format = learned(tests);
    for (const Field& field : format.value().fields) {
        EXPECT_THAT(field.kind, testing::AnyOf(Field::Kind::kChoice, Field::Kind::kTally));
    }
}

TEST(Nested, ReadsSeveralCasesInOneInput) {
    EXPECT_THAT(learned_text({"2\n[1, 5]\n7\n[]\n0\n", "1\n[4, 4, 2]\n9\n"}),
                HasSubstr("repeat n\n  list "));
    EXPECT_EQ(smallest({"push(4)\npush(7)\npop()\npop()\n", "push(0)\n", "pop()\npop()\n"}, "7"),
              "push(7)\n");
}

struct Promise {
    std::string name;
    Tests tests;
    std::function<bool(const Json&)> holds;  // of the list of arguments
};

template <typename Holds>
bool all_neighbours(const Json& list, Holds holds) {
    return std::adjacent_find(list.begin(), list.end(), std::not_fn(holds)) == list.end();
}

bool all_differ(const Json& list) {
    std::set<std::string> texts;
    for (const Json& item : list) {
        texts.insert(item.dump());
    }
    return texts.size() == list.size();
}

bool is_among(const Json& value, const Json& list) {
    return std::find(list.begin(), list.end(), value) != list.end();
}

const std::vector<Promise> kPromises{
    {"sorted and not empty",
     {"[[1, 4, 4, 9, 20], 3]", "[[-6], 30]", "[[0, 7], -9]"},
     [](const Json& args) {
         return !args[0].empty() && all_neighbours(args[0], std::less_equal());
     }},
    {"sorted words",
     {R"(["ab", "b", "bca", "c"])", R"(["cc"])", R"(["a", "a", "ba"])"},
     [](const Json& args) { return all_neighbours(args, std::less_equal()); }},
    {"records with distinct ages",
     {R"([["F", 30], ["M", 18], ["M", 41]])", "[]",
      R"([["M", 20], ["F", 25], ["F", 19], ["F", 33]])", R"([["M", 22]])"},
     [](const Json& args) {
         Json ages = Json::array();
         for (const Json& person : args) {
             ages.push_back(person.at(1));
         }
         return all_differ(ages) && std::all_of(args.begin(), args.end(), [](const Json& person) {
                    return person.size() == 2 && (person[0] == "F" || person[0] == "M") &&
                           person[1] >= 18 && person[1] <= 41;
                });
     }},
    {"equal lengths",
     {"[[9, 0, 9, 2, 5], [1, 1, 8, 0, 7]]", "[[3], [9]]", "[[5, 1], [6, 2]]"},
     [](const Json& args) { return args[0].size() == args[1].size(); }},
    {"a count before its list",
     {"[5, [9, 0, 9, 2, 5]]", "[1, [3]]", "[2, [5, 1]]"},
     [](const Json& args) { return args[0] == args[1].size(); }},
    {"a rectangle",
     {"[[1, 0, 1], [0, 0, 1]]", "[[1], [0], [1], [1], [0]]", "[[0, 1, 1, 0]]"},
     [](const Json& args) {
         return all_neighbours(args,
                               [](const Json& a, const Json& b) { return a.size() == b.size(); });
     }},
    {"a square",
     {"[[1, 7, 1], [0, 5, 9], [1, 7, 1]]", "[[4]]", "[[9, 1], [3, 0]]"},
     [](const Json& args) {
         return args.size() == args.back().size() && args.size() == args[0].size();
     }},
    {"a grid of strings",
     {R"(["#.#", "...", "..."])", R"(["."])", R"(["#...", "..##"])"},
     [](const Json& args) {
         return all_neighbours(
             args, [](const Json& a, const Json& b) { return a.dump().size() == b.dump().size(); });
     }},
    {"an index",
     {"[[70, 20, 90, 20], 3]", "[[50], 0]", "[[10, 40, 30], 1]"},
     [](const Json& args) { return args[1] >= 0 && args[1] < args[0].size(); }},
    {"a value that is there",
     {"[20, [70, 20, 90, 20]]", "[90, [90]]", "[10, [10, 40, 30]]"},
     [](const Json& args) { return is_among(args[0], args[1]); }},
    {"a bound after its list",
     {"[[70, 20, 90, 20], 95]", "[[10], 10]", "[[10, 40, 30], 55]"},
     [](const Json& args) { return *std::max_element(args[0].begin(), args[0].end()) <= args[1]; }},
    {"intervals apart",
     {"[[1, 3], [6, 9], [12, 40]]", "[[20, 25]]", "[[0, 1], [2, 8]]"},
     [](const Json& args) {
         return args[0][0] < args[0][1] &&
                all_neighbours(args, [](const Json& a, const Json& b) { return a[1] < b[0]; });
     }},
    {"distinct points",
     {"[[0, 1], [1, 1], [1, 0], [0, 0]]", "[[2, 2]]", "[[2, 0], [0, 2], [2, 1]]"},
     all_differ},
    {"always two records, which differ",
     {R"([["May", "1"], ["May", "2"]])", R"([["May", "1"], ["June", "1"]])",
      R"([["June", "2"], ["May", "1"]])"},
     all_differ},
    {"no road from a town to itself",
     {R"([["A", "B"], ["C", "A"], ["B", "C"]])", R"([["B", "A"]])", R"([["A", "C"], ["A", "B"]])"},
     [](const Json& roads) { return std::all_of(roads.begin(), roads.end(), all_differ); }},
    {"a graph's neighbours are its keys",
     {R"({"a": ["b", "c"], "b": [], "c": ["a"]})", R"({"d": []})",
      R"({"b": ["d"], "d": ["d", "b"]})"},
     [](const Json& graph) {
         return std::all_of(graph.begin(), graph.end(), [&](const Json& next) {
             return std::all_of(next.begin(), next.end(), [&](const Json& key) {
                 return graph.contains(key.get<std::string>());
             });
         });
     }},
};

TEST(Nested, EveryExampleKeepsWhatAllTheTestsShow) {
    for (const Promise& promise : kPromises) {
        for (const std::string& example : examples_from(promise.tests)) {
            ASSERT_TRUE(promise.holds(Json::parse(example))) << promise.name << ": " << example;
        }
    }
}

TEST(Nested, KeepsTheBoundThatSaysWhatIsConnected) {
    EXPECT_THAT(learned_text({"f(3, [(1, 2), (3, 2)])", "f(3, [(3, 1), (2, 1), (2, 3)])"}),
                ContainsRegex("<= a.* connected"));
}

TEST(Nested, ShrinksListsThatAreTiedTogether) {
    EXPECT_EQ(smallest(kPromises[3].tests, "8"), "[[0], [8]]");
    EXPECT_EQ(smallest(kPromises[4].tests, "9"), "[1, [9]]");
    EXPECT_EQ(smallest(kPromises[5].tests, "1"), "[[1]]");
    EXPECT_EQ(smallest(kPromises[6].tests, "5"), "[[5]]");
    EXPECT_EQ(smallest(kPromises[7].tests, "#"), R"(["#"])");
}

TEST(Nested, GivesAwayNothingOfAHiddenTest) {
    const Tests visible{R"(f([1, 2, 3], "ab", {"size": 4}, ["Ann"]))"};
    const Tests hidden{R"(f([31337, 2, 2, 0, 1], "xyzzy", {"size": 9}, ["Zed", "Ann"]))",
                       R"(f([5], "b", {"size": 1, "secret": 2}, []))",
                       R"(f((7, 1), "a", {"size": 2}, ["Zed"]))",
                       R"(f([None, 1], "a", SECRET, ["Ann"]))", "secret(1)"};
    EXPECT_THAT(learned_text(visible, hidden), ContainsRegex("list n:1..5 .*\n *a int 0..30000\n"));
    for (const std::string& example : examples_from(visible, hidden)) {
        EXPECT_THAT(example, MatchesRegex(R"(f\(\[[0-9, ]+\], "[ab]+", \{"size": [0-9]\}, )"
                                          R"(\[("Ann"(, )?)*\]\))"
                                          "\n?"));
        EXPECT_THAT(example, Not(HasSubstr("31337")));
    }
    EXPECT_EQ(learned_text({}, hidden), "none");
    const Format saved = learned(visible, hidden, {.must_admit_all = true}).value();
    for (const std::string& test : hidden) {
        EXPECT_FALSE(misfit_of(saved, test)) << test;
    }
}

TEST(Nested, LeavesAloneWhatIsNotOrIsTooLarge) {
    EXPECT_EQ(learned_text({std::string(100'000, '[') + "1" + std::string(100'000, ']')}), "none");
    EXPECT_EQ(learned_text({"[1, 2", "[3]]"}), "none");
    EXPECT_EQ(learned_text({"(1 + 2) * 3\n", "8 / (4 - 2)\n"}), "none");
    EXPECT_EQ(learned_text({"name,age\nAnn,19\n", "name,age\nBo,2\nCy,3\n"}), "none");
    EXPECT_THAT(learned_text({"well, well\n", "yes, it is\n"}), Not(HasSubstr("record")));
}

TEST(Nested, NamesTheLineOfASlipInAFormatOrAnInput) {
    const std::string format = "record {\"xs\": ?}\nlist n:1..9 [?, ?]\nx int 1..9\nend\nend\n";
    EXPECT_EQ(breach(format, "{ 'xs' : [1,2,],\r\n}\r\n"), "");
    EXPECT_EQ(breach(format, "{\"xs\": [\n1,\n10]}"), "3: 10 does not fit \"x int 1..9\"");
    EXPECT_EQ(breach(format, "{\"xs\":\n(1, 2)}"), "2: the value is not written as [?, ?]");
    EXPECT_THAT(breach("record f(?, ?)\nx int 1\nend", ""), HasSubstr("should be 2, but is 1"));
    EXPECT_THAT(breach("list 1..3 [?]\nx int 1\nend", ""), HasSubstr("line 1: expected two items"));
    EXPECT_THAT(breach("record ?\nx int 1 in y\nend", ""), HasSubstr("line 2: expected the name"));
    EXPECT_THAT(breach("s string 1 of a", ""), HasSubstr("record ?"));
    EXPECT_EQ(breach("list int 1..9\nrecord word 1 of a", "5\na\n"), "");
}

// A random type, from `shape`, with random content, from `content`.
Json random_value(std::mt19937 shape, std::mt19937& content, int depth) {
    const auto kind = shape() % (depth == 0 ? 4 : 8);
    if (kind < 4) {
        const int number = static_cast<int>(content() % 40) - 9;
        return kind == 0    ? Json(number)
               : kind == 1  ? Json(number / 4.0)
               : kind == 2  ? Json(std::string(content() % 4, "ab,]"[content() % 4]))
               : number < 0 ? Json()
                            : Json(number % 2 == 0);
    }
    const bool is_record = kind % 2 == 0;
    Json whole = kind < 6 ? Json::array() : Json::object();
    for (size_t i = is_record ? 2 : content() % 5; i-- > 0;) {
        const Json part =
            random_value(is_record ? std::mt19937(shape()) : shape, content, depth - 1);
        (kind < 6 ? whole.emplace_back()
                  : whole["k" + std::to_string(is_record ? i : content() % 9)]) = part;
    }
    return whole;
}

TEST(Nested, MakesOnlyJsonOfRandomJson) {
    size_t made = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 content(seed);
        Tests tests;
        for (int i = 0; i < 5; ++i) {
            const Json value{{"x", random_value(std::mt19937(seed), content, 3)}, {"y", i}};
            tests.push_back(value.dump(seed % 2 == 0 ? -1 : 2) + "\n");
        }
        const std::optional<Format> format = learned(tests);
        ASSERT_TRUE(format) << tests.front();
        const std::optional<std::string> input = generate(*format, 3, seed);
        EXPECT_EQ(generate(*format, 3, seed), input);
        made += input ? 1U : 0U;
        for (const std::string& start : {tests.front(), input.value_or(tests.back())}) {
            EXPECT_TRUE(Json::accept(start)) << start;
            Simplifier simplifier(*format, start);
            for (size_t number = 0; number < 8 && simplifier.at(number); ++number) {
                EXPECT_TRUE(Json::accept(*simplifier.at(number))) << *simplifier.at(number);
            }
        }
    }
    EXPECT_GE(made, 55U);
}

TEST(Nested, SurvivesDamagedTestsAndFormats) {
    std::mt19937 random(2);
    const auto damaged = [&](std::string text) {
        constexpr std::string_view kPieces = "09 \n,,:=[](){}\"'\\?-a";
        return text.replace(random() % text.size(), random() % 3, 1,
                            kPieces[random() % kPieces.size()]);
    };
    size_t survivors = 0;
    for (size_t round = 0; round < 500; ++round) {
        Tests tests = kPromises[round % kPromises.size()].tests;
        tests[round % tests.size()] = damaged(tests[round % tests.size()]);
        const std::optional<Format> format = learned(tests);
        const std::string text = format ? damaged(to_text(*format)) : "";
        if (format && !breach(text, "").starts_with("f, line")) {
            const Format other = parse_format(text, "");
            Simplifier simplifier(other, generate(other, 3, round).value_or(tests[0]));
            survivors += simplifier.at(1) ? 1U : 0U;
        }
    }
    EXPECT_GT(survivors, 10U);
}

}  // namespace
}  // namespace judge::input_format
