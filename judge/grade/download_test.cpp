#include "grade/download.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/zip.hpp"

namespace judge::grade {
namespace {

using Lines = std::vector<std::string>;

// "student: the text that would be judged", or "student! why not".
Lines taken_from(const fs::path& path) {
    const Languages languages({});
    const intake::FoundFiles files = intake::list_download(path, languages, {});
    const Download download = sort_download(files, languages, {"min-steps"});
    EXPECT_EQ(download.receipts.size(), files.size());
    Lines lines;
    for (const StudentWork& one : download.submissions) {
        lines.push_back(
            label_of(one.student) + (one.late ? " late" : "") +
            (one.submission ? ": " + one.submission->files[0].bytes : "! " + one.note.english()));
    }
    std::ranges::sort(lines);
    return lines;
}

Lines taken_from_zip(const std::vector<tests::ZippedFile>& files) {
    const tests::TempFolder folder;
    write_file(folder.path() / "all.zip", tests::zip_of(files));
    return taken_from(folder.path() / "all.zip");
}

// Zipped or not, in a wrapping folder or not.
void expect_taken(std::vector<tests::ZippedFile> files, const Lines& expected) {
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(taken_from_zip(files), expected) << "wrapped " << round << " times";
        const tests::TempFolder folder;
        for (tests::ZippedFile& file : files) {
            fs::create_directories((folder.path() / file.name).parent_path());
            if (!file.name.ends_with('/')) {
                write_file(folder.path() / file.name, file.content);
            }
            file.name = "week 3/" + file.name;
        }
        EXPECT_EQ(taken_from(folder.path()), expected) << "wrapped " << round << " times";
    }
}

TEST(Download, PlainFolders) {
    expect_taken({{"ann.cpp", "A"},
                  {"bo/src/x.py", "B"},
                  {"bo/report.pdf", ""},
                  {"cy/a.c", "main() {1;}"},
                  {"cy/b.c", "main() {2;}"},
                  {"di/", ""},
                  {"ed/Min_Steps.c", "E"},
                  {"ed/test.c", "T"},
                  {"fay.zip", tests::zip_of({{"hw/f.c", "F"}, {"__MACOSX/hw/._f.c", "x"}})},
                  {"gus.c", " \n"},
                  {"hal/h.c", "#include \"h.h\""},
                  {"hal/h.h", ""},
                  {"__MACOSX/._ann.cpp", "x"},
                  {"\xC0\xEE.c", "G1"},
                  {"\xCD\xF5.c", "G2"}},
                 {"ann: A", "bo: B",
                  "cy! it is unclear which of these is the solution: a.c, b.c" +
                      say("intake.how_to_choose", "min-steps").english(),
                  "di! the submission is empty", "ed: E", "fay: F",
                  "gus! " + say("source.empty", "gus.c").english(), "hal: #include \"h.h\"",
                  "\xC0\xEE: G1", "\xCD\xF5: G2"});
}

TEST(Download, CanvasDownloads) {
    expect_taken({{"李伟_11_900_bfs.cpp", "old"},
                  {"李伟_11_1000_bfs-1.cpp", "new"},
                  {"李伟_12_901_hw_1_2_x.cpp", "namesake"},
                  {"o_brien_LATE_13_902_a.c", "O"},
                  {"LATE_anon_aB3dE_903_a.c", "N"},
                  {"tess_14_text.html", "<p>"},
                  {"uma_15_904_a.docx", ""}},
                 {"anon (anon_aB3dE) late: N", "o_brien (13) late: O",
                  "tess (14)! a text or a link was handed in, and no source file",
                  "uma (15)! there is no source file in a known language, only: a.docx",
                  "李伟 (11): new", "李伟 (12): namesake"});
}

TEST(Download, ANumberInACanvasNameMayBeTheStudentsOwn) {
    const auto names_for = [](const std::string& problem, const std::vector<std::string>& uploads) {
        intake::FoundFiles files;
        for (const std::string& name : uploads) {
            const bool is_header = name.ends_with(".h");
            files.push_back(
                {"sa_1_" + std::to_string(20 + files.size()) + "_" + name,
                 is_header ? intake::FoundFile::Kind::kOther : intake::FoundFile::Kind::kSource,
                 is_header
                     ? ""
                     : "#include \"io.h\"\n#include \"v-2.h\"\nmain() { /* " + name + " */ }"});
        }
        const Download download = sort_download(files, Languages({}), {problem});
        const StudentWork& work = download.submissions.at(0);
        Lines names{work.path};
        for (const intake::SubmittedFile& file : work.submission.value_or(Submission()).files) {
            names.push_back(file.name);
        }
        return names;
    };
    EXPECT_EQ(names_for("task-1", {"task-1.c", "task-2.c"}),
              (Lines{"sa_1_20_task-1.c", "task-1.c"}));
    EXPECT_EQ(names_for("sum", {"task-1.c", "task-2.c"}), Lines{""});
    EXPECT_EQ(names_for("lab-1", {"lab-1.c", "lab-2.c", "lab-1-1.c"}),
              (Lines{"sa_1_22_lab-1-1.c", "lab-1.c"}));
    EXPECT_EQ(names_for("sum", {"main-3.c", "io-3.h", "v-2.h"}),
              (Lines{"sa_1_20_main-3.c", "main.c", "io.h", "v-2.h"}));
}

TEST(Download, MoodleDownloads) {
    expect_taken({{"A B_1_assignsubmission_file/x.c", "A"},
                  {"A B_1_assignsubmission_onlinetext/onlinetext.html", ""},
                  {"C_2_assignsubmission_file_/sub/x.c", "C"},
                  {"王 芳_3_assignsubmission_file_my_x.c", "W"}},
                 {"A B (1): A", "C (2): C", "王 芳 (3): W"});
}

TEST(Download, AClassOfOneKeepsItsName) {
    EXPECT_EQ(taken_from_zip({{"ann/src/x.c", "A"}}), Lines{"ann: A"});
    EXPECT_EQ(taken_from_zip({{"ann/a.py", "import b"}, {"ann/b.py", "B"}}),
              Lines{"ann: import b"});
    expect_taken({{"ann_1_2_x.c", "A"}}, {"ann (1): A"});
    expect_taken({{"Ann_1_assignsubmission_file/x.c", "A"}}, {"Ann (1): A"});
}

TEST(Download, TheOnlyFolderWithSourcesIsStillAStudents) {
    expect_taken({{"ann/min-steps.c", "A"}, {"ann/b.c", "B"}, {"bo/x.pdf", ""}},
                 {"ann: A", "bo! there is no source file in a known language, only: x.pdf"});
}

TEST(Download, OneBadEntrySparesTheRest) {
    const Lines lines =
        taken_from_zip({{"../ann/x.c", "X"},
                        {"ann/a.c", "A"},
                        {"bo.zip", "no zip"},
                        {"cy.zip", tests::zip_of({{"c.c", std::string(kMiB, 'x')}})}});
    ASSERT_EQ(lines.size(), 4);
    EXPECT_TRUE(contains(lines[0], "leads out of its zip")) << lines[0];
    EXPECT_EQ(lines[1], "ann: A");
    EXPECT_TRUE(lines[2].starts_with("bo! bo.zip is not a zip file")) << lines[2];
    EXPECT_TRUE(lines[3].starts_with("cy! c.c is larger than")) << lines[3];
}

TEST(Download, LinksAreNotFollowed) {
    const tests::TempFolder folder;
    write_file(folder.path() / "ann.c", "A");
    fs::create_symlink("ann.c", folder.path() / "bo.c");
    EXPECT_EQ(taken_from(folder.path()),
              (Lines{"ann: A", "bo! bo.c is a link or a special file, and was not opened"}));
}

TEST(Download, AVeryDeepPathCostsOnlyItsOwner) {
    const std::string deep = replace_all(std::string(20'000, 'd'), "d", "d/") + "a.c";
    const Lines lines = taken_from_zip(
        {{"ann.c", "1"}, {"bo/" + deep, "2"}, {"cy.zip", tests::zip_of({{deep, "3"}})}});
    ASSERT_EQ(lines.size(), 3);
    EXPECT_EQ(lines[0], "ann: 1");
    EXPECT_TRUE(lines[1].starts_with("bo! ") && contains(lines[1], "32 levels")) << lines[1];
    EXPECT_TRUE(lines[2].starts_with("cy! ") && contains(lines[2], "32 levels")) << lines[2];
}

}  // namespace
}  // namespace judge::grade
