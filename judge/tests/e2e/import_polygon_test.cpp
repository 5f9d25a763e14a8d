// Polygon's source is closed. The marks are worked out from:
// - its makers' post on points policies and dependencies, codeforces.com/topic/60217;
// - InStream::quit() and quitp() in testlib.h of MikeMirzayanov/testlib;
// - issue 428 of Codeforces/polygon-issue-tracking and issue 96 of blackav/ejudge, for the two
//   meanings of quitp(), and the runs on Polygon that rsalesc/rbx reports for percentages;
// - judge/utils/codeforces_polygon.py of VNOI-Admin/OJ, for tests in no declared group.

#include <fmt/format.h>

#include "base/strings.hpp"
#include "tests/e2e/imported_marks.hpp"

namespace judge::tests {
namespace {

// An output of -X gets quitp(X).
constexpr const char* kPointsChecker = R"(import sys
test, output, answer = (float(open(name).read()) for name in sys.argv[1:])
words, status = (("ok", 0) if output == answer == test else
                 (f"points {-output}", 7) if output < 0 else ("wrong answer", 1))
print(words, file=sys.stderr)
sys.exit(status)
)";

struct PolygonPackage {
    Words tests;  // the attributes of each. Test N has the input N and the answer N
    std::string groups;
    std::string judging;
    std::string assets;
    std::string more;
};

class PolygonImport : public ImportedMarks {
protected:
    void write_package(const std::string& id, const PolygonPackage& package) const {
        std::string tests;
        for (size_t number = 1; number <= package.tests.size(); ++number) {
            tests += "<test " + package.tests[number - 1] + "/>";
            for (const char* ending : {"", ".a"}) {
                write(fmt::format("from/{}/tests/{:02}{}", id, number, ending),
                      std::to_string(number) + "\r\n");
            }
        }
        write("from/" + id + "/files/check.py", kPointsChecker);
        write(
            "from/" + id + "/problem.xml",
            fmt::format("<problem short-name='{}'><names><name language='english' value='E'/>"
                        "</names><judging {}><testset name='tests'><time-limit>2000</time-limit>"
                        "<memory-limit>134217728</memory-limit>"
                        "<input-path-pattern>tests/%02d</input-path-pattern>"
                        "<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>{}</tests>"
                        "<groups>{}</groups></testset></judging><assets>{}</assets>{}</problem>",
                        id, package.judging, tests, package.groups, package.assets, package.more));
    }

    Call import_package(const std::string& id) const { return judge({"import", "from/" + id}); }

    static std::string group(const std::string& name, const std::string& policy,
                             const std::string& dependency = "") {
        return fmt::format(
            "<group name='{}' points-policy='{}'><dependencies>{}</dependencies></group>", name,
            policy, dependency.empty() ? "" : "<dependency group='" + dependency + "'/>");
    }

    const std::string each_ = "each-test";
    const std::string whole_ = "complete-group";
    const std::string percent_ = "treat-points-from-checker-as-percent='true'";
    const std::string checker_ =
        "<checker type='testlib'><source path='files/check.py'/></checker>";
};

TEST_F(PolygonImport, MarksAreAsAtHome) {
    const struct {
        const char* id;
        PolygonPackage package;
        std::map<std::string, double> marks;
    } rows[] = {{"icpc",
                 {{"sample='true'", "group='a'", "group='b'"}, group("a", each_)},
                 {{"", 100}, {"1: 0", 0}, {"3: 0", 0}}},
                {"each",
                 {{"sample='true' points='5'", "group='a' points='15'", "group='a' points='60'"},
                  group("a", each_)},
                 {{"", 80}, {"1: 0", 75}, {"3: 0", 20}}},
                {"samples",
                 {{"sample='true' group='a'", "sample='true' group='b'", "group='a' points='30'",
                   "group='b' points='70'"},
                  group("a", whole_) + group("b", whole_)},
                 {{"", 100}, {"1: 0", 70}, {"2: 0", 30}}},
                {"chain",
                 {{"sample='true' group='0'", "group='A' points='10'", "group='A' points='10'",
                   "group='a' points='30'", "group='sample' points='50'"},
                  group("0", whole_) + group("A", each_, "0") + group("a", whole_, "A") +
                      group("sample", each_, "a")},
                 {{"", 100}, {"1: 0", 0}, {"2: 0", 10}, {"4: 0", 20}, {"5: 0", 50}}},
                {"points",
                 {{"sample='true'", "points='20'", "points='80'"}, "", "", checker_},
                 {{"", 100}, {"2: -0.5", 80.5}, {"2: -20, 3: -30", 50}, {"3: 0", 20}}},
                {"percent",
                 {{"sample='true'", "group='a' points='40'", "group='a'", "group='b' points='60'"},
                  group("a", whole_) + group("b", each_),
                  percent_,
                  checker_},
                 {{"2: -100", 100}, {"2: -75, 3: -50", 80}, {"2: -75, 3: 0, 4: -10", 6}}}};
    for (const auto& [id, package, marks] : rows) {
        write_package(id, package);
        ASSERT_TRUE(ends(import_package(id), 0)) << id;
        EXPECT_EQ(open_groups(id), Words{"sample"}) << id;
        for (const auto& [wrong, mark] : marks) {
            EXPECT_DOUBLE_EQ(mark_on(id, echo_but(wrong)), mark) << id << " " << wrong;
        }
    }
    EXPECT_EQ(result_on("icpc", echo_but("")).at("record").at("limits").at("time_limit_s"), 2);
    EXPECT_EQ(result_on("points", echo_but("2: -20")).at("verdict"), "AC");
    EXPECT_EQ(result_on("points", echo_but("2: -21")).at("verdict"), "JE");
}

TEST_F(PolygonImport, TestsWithoutPointsAreWorthWhatTheCheckerGivesTheirAnswers) {
    write_package("p", {{"points='0'", "points='0'"},
                        "",
                        "",
                        checker_ + "<solutions><solution tag='main'><source path='main.py'/>"
                                   "</solution></solutions>"});
    write("from/p/tests/01.a", "-10\n");
    write("from/p/tests/02.a", "-30\n");
    // A search by chance need not find its own answers again.
    write("from/p/main.py", echo_but("1: -10, 2: -29"));
    import_package("p");
    const Json result = result_on("p", echo_but("1: -2.5, 2: -12"));
    EXPECT_EQ(result.at("score"), 14.5) << result;
    EXPECT_EQ(result.at("max_score"), 40);
}

TEST_F(PolygonImport, FilesStandForTheStreams) {
    const std::string plain = "<checker><source path='files/same.py'/></checker>";
    int count = 0;
    for (const std::string& assets : {std::string(), plain}) {
        for (const auto& [in, out] :
             {std::pair{"in.txt", "out.txt"}, {"in.txt", ""}, {"", "out.txt"}}) {
            const std::string id = "p" + std::to_string(++count);
            write_package(id, {{"points='10'", "points='90'"},
                               "",
                               fmt::format("input-file='{}' output-file='{}'", in, out),
                               assets + "<solutions><solution tag='main'><source path='main.py'/>"
                                        "</solution></solutions>"});
            write("from/" + id + "/files/same.py",
                  "import sys\nif len({int(open(name).read()) for name in sys.argv[1:]}) != 1:\n"
                  "    sys.exit('wrong answer')\n");
            const std::string streams = fmt::format(
                "import sys\nsys.stdin = open('{}' or 0)\nsys.stdout = open('{}' or 1, 'w')\n", in,
                out);
            write("from/" + id + "/main.py", streams + echo_but(""));
            remove("from/" + id + "/tests/02.a");
            ASSERT_TRUE(ends(import_package(id), 0)) << id;
            EXPECT_EQ(mark_on(id, streams + echo_but("1: ' 1', 2: 0")), 10) << id;
            EXPECT_EQ(mark_on(id, echo_but("")), 0) << id;
        }
    }
}

TEST_F(PolygonImport, AStatementInOneFileIsRead) {
    write_package("p", {.tests = {""},
                        .more = "<statements><statement language='english' path='s/problem.tex' "
                                "type='application/x-tex'/></statements>"});
    write("from/p/s/problem.tex",
          "\\begin{problem}{E}{stdin}{stdout}{2 seconds}{128 megabytes}\r\nSay $n$.\r\n"
          "\\InputFile\r\nA "
          "number.\r\n\\Examples\r\n\\begin{example}\r\n\\exmpfile{e.01}{e.01.a}%\r\n"
          "\\end{example}\r\n\\Note\r\nEasy.\r\n\\end{problem}\r\n");
    ASSERT_TRUE(ends(import_package("p"), 0));
    EXPECT_EQ(split_words(read("problems/p/statement.md")),
              split_words("# E Say $n$. ## Input A number. ## Notes Easy."));
}

TEST_F(PolygonImport, AValidatorThatNeedsItsGroupIsLeftOut) {
    write_package("p", {.tests = {"group='a'"},
                        .assets = "<validators><validator><source path='v.py'/></validator>"
                                  "</validators>"});
    write("from/p/v.py", "import sys\nsys.exit(0 if '--group' in sys.argv else 'no group')\n");
    ASSERT_TRUE(ends(import_package("p"), 0, {"Left out: v.py"}));
    EXPECT_EQ(result_on("p", echo_but("1: 0")).at("verdict"), "WA");
}

TEST_F(PolygonImport, ARefusalNamesTheKey) {
    const Words two{"group='a' points='10'", "group='a' points='10'", "group='b' points='5'"};
    const std::pair<PolygonPackage, std::string> rows[] = {
        {{{"weight='2'"}}, "@weight"},
        {{{"points='many'"}}, "many"},
        {{{""}, "", "run-count='2'"}, "run-count"},
        {{{""}, "", "output-file='../x'"}, "output-file"},
        {{{""}, "", "", "<interactor/>"}, "interactor"},
        {{{""}, "", "", "<scorer/>"}, "scorer"},
        {{{""}, "", "", "<checker type='testsys'/>"}, "testsys"},
        {{{""}, "", "", "<checker><source path='old.cpp'/></checker>"}, "_pc"},
        {{{""}, "", "", "", "<files><resources><file for-types='cpp.*'/></resources></files>"},
         "for-types"},
        {{{""}, "", "", "", "<properties><property name='tries'/></properties>"}, "tries"},
        {{{""}, "", "", "", "<judging/>"}, "twice"},
        {{two, group("a", "best-test")}, "best-test"},
        {{two, "<group name='a' points='30' points-policy='each-test'/>"}, "30 points"},
        {{two, group("a", each_, "c")}, "no tests"},
        {{two, group("a", each_, "b") + group("b", each_, "a")}, "circle"},
        {{two, group("a", whole_), "", checker_}, "complete-group"},
        {{two, group("a", each_, "b"), percent_, checker_}, "dependencies"},
        {{{""}, "", "", checker_}, "full marks"}};
    for (const auto& [package, key] : rows) {
        write_package("p", package);
        write("from/p/old.cpp", "int main() { quitf(_pc(50), \"half\"); }\n");
        EXPECT_TRUE(ends(import_package("p"), 2, {"not imported", key}));
        ASSERT_FALSE(exists("problems/p")) << key;
    }
}

}  // namespace
}  // namespace judge::tests
