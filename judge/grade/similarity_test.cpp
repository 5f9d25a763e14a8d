#include "grade/similarity.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "grade/similar_view.hpp"

namespace judge::grade {
namespace {

const std::string kGiven = "def read():\n    return [int(word) for word in input().split()]\n";
const std::string kUsual =
    "while queue:\n    cell = queue.pop(0)\n    for step in steps: queue.append(cell + step)\n";

TEST(Similarity, SeesThroughNamesAndCommentsButNotTheStarterOrWhatAllWrite) {
    const Languages languages({});
    Similarity similarity(languages, {{"starter.py", kGiven}});
    for (int student = 0; student < 8; ++student) {
        similarity.add({{"a.py", fmt::format("{}{}print({} * a[{}], b - {})\n", kGiven, kUsual,
                                             student + 20, student + 40, student + 60)}});
    }
    similarity.add({{"a.py", kGiven + kUsual +
                                 "\n\nbest = max(x * 31 % 7 for x in seen if x > 2) or "
                                 "-1\nprint(best, len(seen) // 3)\n"}});
    similarity.add({{"b.py", kUsual + "top=max( v*31 % 7  for v in got if v>2 ) or -1  # all "
                                      "mine\nprint(top, len(got) // 3)\n"}});
    const std::vector<Similarity::Pair> pairs = similarity.closest_pairs(2);
    EXPECT_EQ(std::pair(pairs.at(0).first, pairs.at(0).second), (std::pair<size_t, size_t>(8, 9)));
    EXPECT_GT(pairs.at(0).share, 0.9);
    EXPECT_LT(pairs.at(1).share, 0.2);
    const std::set<size_t> lines = similarity.matched_lines(8, 9).at(0);
    EXPECT_TRUE(lines.contains(8) && lines.contains(9) && !lines.contains(2) && !lines.contains(3));
}

TEST(Similarity, AFewCopiesAreNotTakenForWhatAllWrite) {
    const Languages languages({});
    Similarity similarity(languages, {});
    for (int student = 0; student < 3; ++student) {
        similarity.add({{"a.py", replace_all(kUsual, "cell", "cell" + std::to_string(student))}});
    }
    EXPECT_EQ(similarity.matched_lines(0, 2).at(0), (std::set<size_t>{1, 2, 3}));
}

TEST(Similarity, IdenticalWorkIsNamedHoweverCommonAndHidesNoDisguisedCopy) {
    const Languages languages({});
    Similarity similarity(languages, {});
    std::vector<std::string> names;
    for (int student = 0; student < 30; ++student) {
        names.push_back(std::to_string(student));
        similarity.add({{names.back() + ".py", "# by " + names.back() + "\r\n" + kUsual}});
    }
    names.emplace_back("renamed");
    similarity.add({{"a.py", replace_all(kUsual, "queue", "todo")}});
    const std::vector<Similarity::Pair> pairs = similarity.closest_pairs(5);
    ASSERT_EQ(pairs.size(), 2U);
    EXPECT_EQ(likeness(pairs[0].share).english(), "identical");
    EXPECT_EQ(names_in_pair(similarity, pairs[0], names)[0], "0");
    EXPECT_EQ(split_words(names_in_pair(similarity, pairs[0], names)[1]).size(), 29U);
    EXPECT_EQ(similarity.matched_lines(7, 8).at(0), (std::set<size_t>{2, 3, 4}));
    EXPECT_TRUE(pairs[1].second == 30 && pairs[1].share > 0.9 && !pairs[1].is_identical());
    EXPECT_EQ(similarity.unfolded(pairs, 1000).size(), 31U * 30 / 2);
    EXPECT_EQ(similarity.unfolded(pairs, 7).size(), 7U);
}

TEST(Similarity, AnUntouchedStarterIsNoCopyAndAMacroIsCode) {
    const Languages languages({});
    Similarity similarity(languages, {{"starter.py", kGiven}});
    for (const std::string& source :
         {kGiven, "# to do\n" + kGiven, std::string(), std::string("\n")}) {
        similarity.add({{"a.py", source}});
    }
    similarity.add({{"a.c", "#define N 1\nint a = N;"}});
    similarity.add({{"a.c", "#define N 2\nint a = N;"}});
    EXPECT_TRUE(similarity.closest_pairs(9).empty());
}

}  // namespace
}  // namespace judge::grade
