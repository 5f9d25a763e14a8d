// Each mark was worked out from the file of zhblue/hustoj @ f6bf6f1 that its test names, under the
// settings of trunk/install/judge.conf.

#include "base/strings.hpp"
#include "tests/e2e/home_marks.hpp"
#include "tests/support/zip.hpp"

namespace judge::tests {
namespace {

std::string fps_file(const std::string& item) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fps><item><title>Echo</title>" + item +
           "</item></fps>";
}

std::string fps_part(const std::string& side, const std::string& name, const std::string& text) {
    return "<test_" + side + " name=\"" + name + "\">" + text + "</test_" + side + ">\n";
}

// Each holds its own number, from 1.
std::string fps_tests(const std::string& names) {
    std::string tests;
    size_t count = 0;
    for (const std::string& name : split_words(names)) {
        const std::string number = std::to_string(++count);
        tests += fps_part("input", name, number) + fps_part("output", name, number);
    }
    return tests;
}

const std::string kFpsSample = "<sample_input>0</sample_input><sample_output>0</sample_output>";

class FpsImport : public HomeMarks {
protected:
    // Returns the problem's id.
    std::string import_item(const std::string& item) {
        const std::string stem = "f" + std::to_string(++files_);
        write(stem + ".xml", fps_file(item));
        EXPECT_TRUE(ends(judge({"import", stem + ".xml"}), 0, {"(fps)"}));
        return stem + "-1";
    }

private:
    int files_ = 0;
};

// trunk/web/admin/problem_import_xml.php (import_fps),
// trunk/core/judge_client/judge_client.cc (main, mark_of_name, same_subtask)
TEST_F(FpsImport, TestsGiveHustojsMarks) {
    // The marks are listed by the tests that fail. The sample is 0.
    const std::vector<std::pair<std::string, std::map<std::string, double>>> rows{
        {kFpsSample + fps_tests("a b c"), {{"", 100}, {"0", 75}, {"1 2 3", 25}}},
        {"<sample_input/><sample_output>prose</sample_output>" + fps_tests("a b"), {{"1", 50}}},
        {fps_tests("a.1 a.2"), {{"1", 50}}},
        {fps_tests("a[20] b[80]"), {{"2", 20}}},
        {kFpsSample + fps_tests("a[20] b[30]"), {{"", 60}, {"0", 50}}},
        {fps_tests("a[50] b[150]"), {{"2", 25}}},
        {fps_tests("a.1[30] a.2[30] b[40]"), {{"2", 40}, {"3", 60}}},
        {fps_tests("a.1[20] a.2[20] b.1[20] b.2[20] c[40]"), {{"", 100}}},
        {fps_tests("[70] b"), {{"2", 50}}},
        {fps_tests("a a b"), {{"1", 100}, {"2", 50}}},
        {kFpsSample + fps_tests("sample b"), {{"0", 100}, {"1", 50}}},
        {fps_part("input", "a", "1") + fps_part("input", "b", "2") + fps_part("output", "b", "2") +
             fps_part("output", "a", "1") + fps_part("output", "c", "3"),
         {{"", 100}}},
        {fps_part("input", "", "1") + fps_part("output", "test0", "1"), {{"", 100}}},
    };
    for (const auto& [item, marks] : rows) {
        SCOPED_TRACE(item);
        const std::string id = import_item(item);
        for (const auto& [failed, mark] : marks) {
            EXPECT_DOUBLE_EQ(mark_of(id, echo_but(failed)), mark) << "failing " << failed;
        }
        const Json manifest = manifest_of(id);
        for (const Json& group : manifest.at("groups")) {
            EXPECT_EQ(group.at("hidden"), group.at("name") != "sample");
        }
    }
}

// trunk/core/judge_client/judge_client.cc (compare_zoj, find_next_nonspace, watch_solution)
TEST_F(FpsImport, OutputIsComparedAsHustojDoes) {
    const std::string id =
        import_item(fps_part("input", "a", "") + fps_part("output", "a", "a b\n c\n"));
    const std::vector<std::pair<std::string, double>> rows{
        {"a b\n c", 100},    {"a b  \r\n c\n \n\n", 100},
        {"a\tb\n c\n", 100}, {"a\nb\n c\n", 100},
        {"a b\nc\n", 0},     {"a  b\n c\n", 0},
        {" a b\n c\n", 0},   {"a b\n\n c\n", 0},
        {"A b\n c\n", 0},    {"a b\n", 0},
        {"a b\n c d\n", 0},
    };
    for (const auto& [output, mark] : rows) {
        EXPECT_EQ(mark_of(id, printing(output)), mark) << output;
    }
    EXPECT_EQ(mark_of(id, printing("a b\n c\n") + "exit(1)\n"), 0);
}

// trunk/web/admin/problem_import_xml.php (import_fps), judge_client.cc (main)
TEST_F(FpsImport, LimitsAreHustojs) {
    const std::vector<std::tuple<std::string, double, int>> rows{
        {R"(<time_limit unit="ms">1500</time_limit><memory_limit unit="kb">65536</memory_limit>)",
         1.5, 64},
        {R"(<time_limit>1000</time_limit><memory_limit unit="MB">32.9</memory_limit>)", 1, 32},
        {"<time_limit>0</time_limit><memory_limit>65536</memory_limit>", 1, 2048},
    };
    for (const auto& [limits, seconds, mebibytes] : rows) {
        const Json manifest = manifest_of(import_item(limits + kFpsSample));
        EXPECT_EQ(manifest.at("time_limit_s"), seconds) << limits;
        EXPECT_EQ(manifest.at("memory_limit_mib"), mebibytes) << limits;
    }
}

// trunk/web/admin/problem_export_xml.php (fixcdata)
TEST_F(FpsImport, HustojsOwnZipComesInWhole) {
    const std::string data = "<![CDATA[ a[b[1]]]]><![CDATA[>2]]> <![CDATA[x\r\n]]>";
    write(
        "week.zip",
        zip_of(
            {{"problem.xml",
              fps_file("<description><![CDATA[<p>1 < 2</p><img src=\"/up/a.png\">]]></description>"
                       "<img><src>/up/a.png</src><base64>aW1hZ2U=</base64></img>"
                       "<sample_output>Hello</sample_output>" +
                       fps_part("input", "a", data) + fps_part("output", "a", data))}}));
    ASSERT_TRUE(ends(judge({"import", "week.zip"}), 0, {"Imported week-1 (fps)"}));
    EXPECT_EQ(read("testcases/week-1/main/1.in"), " a[b[1]]>2 x\n");
    EXPECT_EQ(read("testcases/week-1/main/1.ans"), " a[b[1]]>2 x\n");
    EXPECT_EQ(read("problems/week-1/image-1.png"), "image");
    EXPECT_TRUE(has(read("problems/week-1/statement.md"), "1 &lt; 2"));
    EXPECT_TRUE(has(read("problems/week-1/statement.md"), "Hello"));
}

TEST_F(FpsImport, WhatCannotBeCarriedIsRefusedByName) {
    const std::vector<std::pair<std::string, std::string>> rows{
        {"<sample_input><![CDATA[]]></sample_input><sample_output/>", "no tests"},
        {fps_part("input", "a", "1") + fps_part("output", "a", "\n"), "answers are empty"},
        {fps_part("input", "lone", "1") + fps_tests("b"), "`lone`"},
        {kFpsSample + "<score>5</score>", "<score>"},
        {kFpsSample + "<test_input score=\"5\"/><test_output/>", "<test_input score>"},
        {kFpsSample + "<append language=\"C\"/><append language=\"Java\">}</append>", "<append>"},
        {kFpsSample + "<spj language=\"Text\"/>", "<spj>"},
        {kFpsSample + "<tpj language=\"C++\">int main() {}</tpj>", "<tpj>"},
        {kFpsSample + "<solution language=\"SQL(sqlite3)\">select 0</solution>", "SQL"},
        {kFpsSample + "<remote_oj>hdu</remote_oj>", "hdu"},
        {kFpsSample + "<time_limit unit=\"min\">1</time_limit>", "<time_limit> 1 min"},
        {kFpsSample + "<memory_limit>4</memory_limit>", "4 MiB"},
        {fps_tests("a[-5]"), "a[-5]"},
        {fps_tests("../a"), "../a"},
    };
    for (const auto& [item, reason] : rows) {
        write("set.xml", fps_file(item));
        EXPECT_TRUE(is_refused("set.xml", reason)) << item;
    }
    write("set.xml", replace_all(fps_file(kFpsSample), "UTF-8", "GBK"));
    EXPECT_TRUE(is_refused("set.xml", "GBK"));
}

}  // namespace
}  // namespace judge::tests
