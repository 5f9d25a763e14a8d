#include <gtest/gtest.h>

#include "exercises.hpp"
#include "shrinking.hpp"

namespace maze {
namespace {

std::string without_colour(std::string text) {
    for (std::size_t at = text.find('\x1b'); at != text.npos; at = text.find('\x1b', at)) {
        text.erase(at, text.find('m', at) + 1 - at);
    }
    return text;
}

std::string picture(const Exercise& exercise, std::string_view input, std::string_view output) {
    const Task task = parse_task(input, exercise.rules);
    return without_colour(draw_text(task, exercise.diagnosis(task, output).scene, &Wording::en));
}

TEST(MazePictures, MarkTheFirstBadStepBesideARightPath) {
    EXPECT_EQ(picture(kBfs, "2 3\n0 0 0\n0 1 0\n", "(0,0)\n(1,0)\n(1,1)\n(1,2)\n"),
              "Your path           A shortest path (steps: 3)\n"
              "     0   1   2           0   1   2\n"
              "   +-----------+       +-----------+\n"
              " 0 | S   .   . |     0 | S > o > o |\n"
              "   | v         |       |         v |\n"
              " 1 | o >[#]> T |     1 | .  ###  T |\n"
              "   +-----------+       +-----------+\n"
              "S start   T target   ### wall   [ ] first bad step, to (1,1)\n");
}

TEST(MazePictures, ShowWhatCanBeReached) {
    EXPECT_EQ(picture(kSteps, "1 3\n0 0 1\n0 0 0 2\n", "2"),
              "No path: T is a wall\n"
              "     0   1   2\n"
              "   +-----------+\n"
              " 0 | S   ~  #T#|\n"
              "   +-----------+\n"
              "S start   T target   ### wall   ~ within reach\n");
}

TEST(MazePictures, ShowTheRepeatedAndTheMissedPath) {
    const std::string path = "(0,0)\n(1,0)\n(1,1)\n-\n";
    const std::string shown = picture(kAll, "2 2\n0 0\n0 0\n", path + path);
    EXPECT_TRUE(shown.starts_with("Your path 2 repeats path 1    A path that you missed\n"))
        << shown;
    EXPECT_NE(shown.find("S > o"), shown.npos) << shown;
}

TEST(MazePictures, AreCroppedRoundTheFault) {
    const Task task{Grid(200, 200), {}, {199, 199}};
    Path path = depth_first_path(task);
    path.erase(path.begin() + 150);
    const std::string shown = picture(kDfs, format_task(task, kDfs.rules), printed(path));
    EXPECT_NE(shown.find("151 |[X]"), shown.npos) << shown;
    EXPECT_TRUE(shown.ends_with("Showing rows 145-153 and columns 0-7 of the 200 x 200 maze.\n"));
}

std::string garbled(std::string text, Random& random) {
    constexpr std::string_view kScraps[] = {"(0,0)\n",
                                            "(1,1)\n",
                                            "(-1,0)\n",
                                            "(999999999,-999999999)\n",
                                            "\n-\n",
                                            "-1",
                                            "\n",
                                            "<script>",
                                            "\xFF\xE4",
                                            "\x1b[2J",
                                            "99999999999999999999",
                                            "-9223372036854775808",
                                            "(",
                                            "YES"};
    for (int edits = random.between(1, 3); edits > 0; --edits) {
        const std::size_t at =
            random.chance(30) ? 0 : text.rfind('\n', random.index(text.size() + 1)) + 1;
        text.erase(at, random.chance(20) ? text.npos : 6 * random.index(3));
        text.insert(at, random.chance(30) ? "" : kScraps[random.index(std::size(kScraps))]);
    }
    return text;
}

void expect_tidy(const Task& task, const Diagnosis& diagnosis, Language language) {
    const std::string text = without_colour(draw_text(task, diagnosis.scene, language));
    EXPECT_LE(std::ranges::count(text, '\n'), 24) << text;
    for (std::string_view rest = text; !rest.empty(); take_line(rest)) {
        EXPECT_LE(columns_of(rest.substr(0, rest.find('\n'))), kTextWidth) << text;
    }
    const std::string svg = SvgPicture(task, diagnosis.scene, language).text();
    EXPECT_LT(svg.size(), 200'000U);
    EXPECT_EQ(svg.find("script"), svg.npos);
    for (const Clue& clue : diagnosis.clues.all()) {
        EXPECT_FALSE(clue.seen.in(language).empty());
    }
}

TEST(MazePictures, StayTidyWhateverTheOutput) {
    Random random(1);
    for (const Exercise& exercise : kExercises) {
        for (int seed = 0; seed < 200; ++seed) {
            const int size = seed % 20 == 0 && exercise.rules.max_paths == 0 ? 120 : 1 + seed % 4;
            const Task task = drawn_task(exercise.rules, seed, size);
            expect_tidy(task, exercise.diagnosis(task, garbled(exercise.solve(task), random)),
                        random.chance(50) ? &Wording::en : &Wording::zh);
        }
    }
}

}  // namespace
}  // namespace maze
