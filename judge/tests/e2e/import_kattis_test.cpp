// The legacy marks are worked out from support/default_grader/default_grader and
// problemtools/judge/submission_judge.py of Kattis/problemtools; the others from the section
// "Result aggregation" of the format's version 2025-09. Each must also be the mark on the package
// itself.

#include "tests/e2e/imported_marks.hpp"

namespace judge::tests {
namespace {

class KattisImport : public ImportedMarks {
protected:
    using Files = std::map<std::string, std::string>;

    // The sample is 1. secret/a has 2 and 3, and secret/b has 4 and 5.
    void write_package(const std::string& id, const Files& files) const {
        int number = 0;
        for (const char* test :
             {"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"}) {
            const std::string text = std::to_string(++number) + "\n";
            write("from/" + id + "/data/" + test + ".in", text);
            write("from/" + id + "/data/" + test + ".ans", text);
        }
        write("from/" + id + "/.timelimit", "2");
        write("from/" + id + "/problem.yaml", "name: Echo\n");
        for (const auto& [name, text] : files) {
            write(fs::path("from") / id / name, text);
        }
    }

    const std::string scoring_ = "type: scoring\n";
    const std::string modern_ = "problem_format_version: 2025-09\ntype: scoring\n";
};

TEST_F(KattisImport, MarksAreThoseOfThePackage) {
    const struct {
        const char* id;
        Files files;
        std::map<std::string, double> marks;
    } rows[] = {
        {"passfail", {}, {{"", 100}, {"1: 0", 0}, {"5: 0", 0}}},
        {"defaults", {{"problem.yaml", scoring_}}, {{"", 5}, {"1: 0", 0}, {"5: 0", 0}}},
        {"subtasks",
         {{"problem.yaml", scoring_},
          {"data/sample/testdata.yaml", "accept_score: 0"},
          {"data/secret/testdata.yaml",
           "on_reject: continue\ngrader_flags: accept_if_any_accepted"},
          {"data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min"},
          {"data/secret/b/testdata.yaml", "accept_score: 70\ngrader_flags: min"}},
         {{"", 100}, {"1: 0", 0}, {"3: 0", 70}, {"4: 0", 30}}},
        {"nested",
         {{"problem.yaml", scoring_},
          {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample always_accept"},
          {"data/secret/a/testdata.yaml", "accept_score: 5"},
          {"data/secret/b/testdata.yaml", "accept_score: 90\ngrader_flags: avg"}},
         {{"1: 0", 100}, {"4: 0, 5: 0", 10}, {"2: 0, 4: 0", 50}}},
        {"stops",
         {{"problem.yaml", scoring_},
          {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"},
          {"data/secret/testdata.yaml", "on_reject: break\ngrader_flags: always_accept"},
          {"data/secret/a/testdata.yaml", "accept_score: 40\ngrader_flags: min"},
          {"data/secret/b/testdata.yaml",
           "accept_score: 60\ngrader_flags: max\non_reject: continue"}},
         {{"2: 0", 0}, {"4: 0", 100}, {"4: 0, 5: 0", 40}}},
        {"modern",
         {{"problem.yaml", modern_},
          {"data/secret/a/test_group.yaml", "max_score: 20"},
          {"data/secret/b/test_group.yaml",
           "max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/a"}},
         {{"1: 0", 100}, {"2: 0", 0}, {"4: 0", 60}}},
        {"flags",
         {{"data/sample/testdata.yaml", "output_validator_flags: float_absolute_tolerance 0.5"},
          {"data/secret/b/testdata.yaml", "output_validator_flags: float_absolute_tolerance 2"}},
         {{"1: 1.25, 4: 5", 100}, {"2: 2.25", 0}, {"1: 2", 0}, {R"(2: '\n 2')", 100}}}};
    for (const auto& [id, files, marks] : rows) {
        write_package(id, files);
        ASSERT_TRUE(ends(judge({"import", std::string("from/") + id}), 0)) << id;
        EXPECT_EQ(open_groups(id), Words{"sample"}) << id;
        for (const auto& [wrong, mark] : marks) {
            EXPECT_DOUBLE_EQ(mark_on(id, echo_but(wrong)), mark) << id << " " << wrong;
            EXPECT_DOUBLE_EQ(mark_on(std::string("./from/") + id, echo_but(wrong)), mark) << id;
        }
    }
    EXPECT_EQ(result_on("passfail", echo_but("")).at("record").at("limits"),
              result_on("./from/passfail", echo_but("")).at("record").at("limits"));
}

TEST_F(KattisImport, ARefusalNamesTheKey) {
    const std::string lenient = "on_reject: continue\ngrader_flags: always_accept\n";
    const std::pair<Files, std::string> rows[] = {
        {{{"problem.yaml", "bonus: 5"}}, "bonus"},
        {{{"problem.yaml", "limits: {code: 1}"}}, "code"},
        {{{"problem.yaml", "grading: {accept_score: 7}"}}, "accept_score"},
        {{{"problem.yaml", "type: multi-pass"}}, "multi-pass"},
        {{{"domjudge-problem.ini", "special_compare_args = x"}}, "special_compare_args"},
        {{{"data/secret/a/1.yaml", "score: 3"}}, "score"},
        {{{"data/secret/testdata.yaml", "max_score: 3"}}, "max_score"},
        {{{"problem.yaml", "validator_flags: float_absolute_tolerance 1 float_tolerance 2"}},
         "float_tolerance"},
        {{{"include/python3/lib.py", ""}}, "include/"},
        {{{"problem.yaml", scoring_}, {"data/testdata.yaml", lenient + "reject_score: 0.5"}},
         "reject_score"},
        {{{"problem.yaml", scoring_}, {"data/testdata.yaml", "grader_flags: always_accept"}},
         "on_reject"},
        {{{"problem.yaml", scoring_},
          {"data/testdata.yaml", lenient},
          {"data/secret/testdata.yaml", "grader_flags: max always_accept"}},
         "grader_flags"},
        {{{"problem.yaml", modern_},
          {"data/secret/a/test_group.yaml", "max_score: 20"},
          {"data/secret/b/test_group.yaml", "max_score: 30"}},
         "max_score"}};
    for (const auto& [files, key] : rows) {
        remove("from");
        write_package("p", files);
        EXPECT_TRUE(ends(judge({"import", "from/p"}), 2, {"not imported", key}));
        ASSERT_FALSE(exists("problems/p")) << key;
    }
}

}  // namespace
}  // namespace judge::tests
