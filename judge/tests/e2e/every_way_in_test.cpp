// The same files earn the same mark, whichever way they come in.

#include <curl/curl.h>

#include "base/strings.hpp"
#include "store/store.hpp"
#include "tests/e2e/tiny_course.hpp"
#include "tests/support/zip.hpp"

namespace judge::tests {
namespace {

using FileSet = std::vector<ZippedFile>;

struct Work {
    std::string mark;  // "AC 100", or "UNJUDGED"
    FileSet files;
    std::string reason;  // for which it is unjudged
};

const std::string kBinary(
    "\x7F"
    "ELF\0\1",
    6);
const std::string kPlusHeader = "long long plus(long long a, long long b);\n";
const std::string kPlus = "long long plus(long long a, long long b) { return a + b; }\n";
const std::string kHello = "int main(void) { return 0; }\n";

std::string sum_with(const std::string& header) {
    return programs::sum_after("a = plus(a, 0);", "#include \"" + header + "\"");
}

std::string java_main(const std::string& head, const std::string& sum) {
    return head + " { public static void main(String[] x) { java.util.Scanner in = new " +
           "java.util.Scanner(System.in); long a = in.nextLong(), b = in.nextLong(); " +
           "System.out.println(" + sum + "); } }\n";
}

const std::map<std::string, Work> kWork{
    {"header", {"AC 100", {{"main.c", sum_with("plus.h")}, {"plus.h", "static " + kPlus}}}},
    {"wronghelper",
     {"WA 40",
      {{"main.c", sum_with("plus.h")},
       {"plus.h", kPlusHeader},
       {"plus.c", replace_all(kPlus, "a + b", "(int)a + b")}}}},
    {"lostheader", {"CE 0", {{"main.c", sum_with("plus.h")}, {"notes.txt", "sorry"}}}},
    {"visualstudio",
     {"AC 100",
      {{"Lab.sln", "Microsoft Visual Studio Solution File"},
       {".vs/Lab/v17/Browse.VC.db", kBinary},
       {"Lab/Lab.vcxproj", R"(<ClCompile Include="Source.c" /><ClCompile Include="Plus.c" />)"},
       {"Lab/Source.c", "\xEF\xBB\xBF" + replace_all(sum_with("inc\\PLUS.h"), "\n", "\r\n")},
       {"Lab/Old.c", programs::kOffByOne},
       {"Lab/Plus.c", kPlus},
       {"Lab/inc/Plus.h", kPlusHeader},
       {"Lab/x64/Debug/Lab.obj", kBinary}}}},
    {"clion",
     {"AC 100",
      {{"CMakeLists.txt",
        "include_directories(include)\nadd_executable(lab src/main.c src/plus.c)"},
       {".idea/workspace.xml", "<project/>"},
       {"cmake-build-debug/CMakeFiles/3.27/CompilerIdC/CMakeCCompilerId.c", kHello},
       {"include/plus.h", kPlusHeader},
       {"src/main.c", sum_with("plus.h")},
       {"src/plus.c", kPlus},
       {"src/scratch.c", "this does not compile"}}}},
    {"codeblocks",
     {"AC 100",
      {{"lab.cbp", R"(<Unit filename="lab.c"/>)"},
       {"lab.c", programs::kRight},
       {"hello.c", kHello},
       {"bin/Debug/lab", kBinary},
       {"obj/Debug/lab.o", kBinary}}}},
    {"vscode",
     {"AC 100",
      {{".vscode/tasks.json", "{}"},
       {"main.cpp",
        "#include <cstdio>\n#include \"plus.cpp\"\nint main() { long long unix, linux; "
        "std::scanf(\"%lld %lld\", &unix, &linux); typeof(unix) c = plus(unix, linux);\n"
        "#ifdef ONLINE_JUDGE\nstd::printf(\"%lld\\n\", c);\n#endif\n}\n"},
       {"plus.cpp", kPlus},
       {"tempCodeRunnerFile.cpp", "int main() { scanf("},
       {"main.exe", kBinary}}}},
    {"pycharm",
     {"AC 100",
      {{".idea/lab.iml", "<module/>"},
       {"main.py",
        "import os, sys\nfrom tools.reading import numbers\n"
        "if os.path.exists('input.txt'): sys.stdin = open('input.txt')\nprint(sum(numbers()))\n"},
       {"tools/reading.py", "def numbers(): return map(int, input().split())\n"},
       {"tools/__pycache__/reading.cpython-311.pyc", kBinary},
       {"test_main.py", "import unittest, main\n"},
       {"input.txt", "0 0\n"},
       {"env/pyvenv.cfg", "home = C:\\Python"},
       {"env/Scripts/activate_this.py", "import sys\nsys.stdin\n"}}}},
    {"eclipse",
     {"AC 100",
      {{".project", "<projectDescription/>"},
       {"src/module-info.java", "module lab {}"},
       {"src/lab/App.java", java_main("package lab; public class App", "Plus.of(a, b)")},
       {"src/lab/Plus.java",
        "package lab; class Plus { static long of(long a, long b) { return a + b; }\n"
        "public static void main(String[] x) { System.out.println(of(1, 1)); } }"},
       {"test/lab/PlusTest.java", "package lab; import org.junit.Test; class PlusTest { Plus p; }"},
       {"bin/lab/App.class", kBinary}}}},
    {"intellij",
     {"AC 100",
      {{"lab.iml", "<module/>"},
       {"src/Total.java", java_main("class Main", "0") + java_main("public class Total", "a + b")},
       {"out/production/lab/Total.class", kBinary}}}},
    {"twoprograms",
     {"UNJUDGED",
      {{"main.c", programs::kRight}, {"other.c", programs::kOffByOne}},
      "unclear which of these"}},
    {"nosource", {"UNJUDGED", {{"main.exe", kBinary}, {"report.txt", "done"}}, "no source file"}},
};

class EveryWayIn : public TinyCourse, public testing::WithParamInterface<std::string> {
protected:
    EveryWayIn() {
        remove("testcases/sum/small/02.in");
        remove("testcases/sum/small/02.ans");
        configure({{"time_limit_s", 5}, {"memory_limit_mib", 256}});
        set_environment("no_proxy=*");
        write_all_in("work");
        write("work.zip", zipped());
    }

    static const Work& work() { return kWork.at(GetParam()); }

    static std::string zipped() {
        FileSet files = work().files;
        for (ZippedFile& file : files) {
            file.name = "My Lab/" + file.name;
        }
        return zip_of(files);
    }

    void write_all_in(const fs::path& folder) const {
        for (const ZippedFile& file : work().files) {
            write(folder / file.name, file.content);
        }
    }

    static std::string unjudged(const std::string& said) {
        return contains(said, work().reason) ? "UNJUDGED" : "refused: " + said;
    }

    static std::string mark_in(const Json& result) {
        return result.contains("error")
                   ? unjudged(result.at("error"))
                   : result.at("verdict").get<std::string>() + " " + result.at("score").dump();
    }

    std::string by_submit(const std::string& path, Words options = {}) const {
        options.insert(options.begin(), {"submit", "sum", path, "--json"});
        return mark_in(judge(options).json());
    }

    std::string by_all() const {
        write("solutions/sum/student.zip", zipped());
        const Json solution = judge({"all", "--json"}).json().at("solutions").back();
        return solution.at("verdict") == "SKIP" ? unjudged(solution.at("note")) : mark_in(solution);
    }

    std::string by_all_as_a_folder() const {
        remove("solutions/sum/student.zip");
        write_all_in("solutions/sum/student");
        const Json solution = judge({"all", "--json"}).json().at("solutions").back();
        EXPECT_TRUE(solution.at("path") == "solutions/sum/student" || work().mark == "UNJUDGED");
        return work().mark == "UNJUDGED" ? "UNJUDGED" : mark_in(solution);
    }

    std::string by_grade(const std::string& download, const std::string& layout) const {
        const Json report =
            judge({"grade", "sum", download, "--out", "out-" + layout, "--no-explain", "--json"})
                .json();
        EXPECT_EQ(report.at("layout"), layout);
        const Json& student = report.at("students").at(0);
        return student.at("score").is_null() ? unjudged(student.at("note")) : mark_in(student);
    }

    std::string by_gradescope() {
        const TempFolder autograder;
        const fs::path source = autograder.path() / "source";
        fs::create_directory(source);
        judge({"export", "sum", "--format", "gradescope", "--out", "autograder.zip"});
        run_process({JUDGE_CMAKE, "-E", "tar", "xf", root() / "autograder.zip"},
                    {.folder = source});
        for (const ZippedFile& file : work().files) {
            autograder.write("submission/" + file.name, file.content);
        }
        set_environment("AUTOGRADER_ROOT=" + autograder.path().string());
        launch_through({source / "run_autograder"});
        judge({});
        launch_through({});
        const Json results = Json::parse(autograder.read("results/results.json"));
        return results.at("extra_data").at("graded") == true
                   ? work().mark.substr(0, 3) + results.at("score").dump()  // it has no verdict
                   : unjudged(join(split_words(results.at("output").get<std::string>())));
    }

    static std::string join(const Words& words) {
        std::string text;
        for (const std::string& word : words) {
            text += word + " ";
        }
        return text;
    }

    void enrol_student() const {
        fs::create_directory(root() / "server-data");
        const std::unique_ptr<Store> store =
            store::open_sqlite_store(root() / "server-data/judge.db");
        const Id id = store->save_users({{.login = "ann"}}).front().id;
        store->add_credential({store::Credential::Kind::kToken, hash_of("token"), id});
        store->add_credential({store::Credential::Kind::kSession, hash_of("session"), id});
    }

    // The body of the answer, after any redirect. With a `type` it is a POST.
    std::string fetch(const std::string& path, const std::string& type = "",
                      const std::string& body = "") const {
        const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
        curl_slist* headers = curl_slist_append(nullptr, "Authorization: Bearer token");
        if (!type.empty()) {
            curl_slist_append(headers, ("Content-Type: " + type).c_str());
            curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDSIZE, static_cast<long>(body.size()));
            curl_easy_setopt(curl.get(), CURLOPT_POSTFIELDS, body.data());
        }
        std::string answer;
        const curl_write_callback append = [](char* bytes, size_t, size_t size, void* to) {
            static_cast<std::string*>(to)->append(bytes, size);
            return size;
        };
        curl_easy_setopt(curl.get(), CURLOPT_URL, (url_ + path).c_str());
        curl_easy_setopt(curl.get(), CURLOPT_NOPROXY, "*");
        curl_easy_setopt(curl.get(), CURLOPT_COOKIE, "judge_session=session");
        curl_easy_setopt(curl.get(), CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, append);
        curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &answer);
        EXPECT_EQ(curl_easy_perform(curl.get()), CURLE_OK);
        curl_slist_free_all(headers);
        return answer;
    }

    std::string mark_of_latest() const {
        const auto latest = [&] {
            return Json::parse(fetch("/api/submissions")).at("submissions").at(0);
        };
        EXPECT_TRUE(eventually([&] { return !latest().at("verdict").is_null(); }, 120s));
        return mark_in(latest());
    }

    std::string by_api() const {
        const Json answer = Json::parse(
            fetch("/api/problems/sum/submissions?name=work.zip", "application/zip", zipped()));
        return answer.contains("error") ? mark_in(answer) : mark_of_latest();
    }

    std::string by_form(const FileSet& files) const {
        const std::string start = "--edge\r\nContent-Disposition: form-data; name=";
        std::string body = start + "\"csrf\"\r\n\r\n" + key_of("csrf", "session") + "\r\n";
        for (const ZippedFile& file : files) {
            body +=
                start + "\"file\"; filename=\"" + file.name + "\"\r\n\r\n" + file.content + "\r\n";
        }
        const std::string page =
            fetch("/problems/sum", "multipart/form-data; boundary=edge", body + "--edge--\r\n");
        return page.empty() ? mark_of_latest() : unjudged(page);
    }

    std::string url_;
};

TEST_P(EveryWayIn, GivesTheSameMark) {
    const std::string& mark = work().mark;
    EXPECT_EQ(by_submit("work"), mark);
    EXPECT_EQ(by_submit("work.zip"), mark);
    EXPECT_EQ(by_gradescope(), mark);

    write_all_in("plain/ann");
    write("plain/bo.c", programs::kRight);
    EXPECT_EQ(by_grade("plain", "plain"), mark);
    write("canvas.zip", zip_of({{"ann_7_70_work-1.zip", zipped()}}));
    EXPECT_EQ(by_grade("canvas.zip", "canvas"), mark);
    write_all_in("moodle/Ann_7_assignsubmission_file");
    EXPECT_EQ(by_grade("moodle", "moodle"), mark);

    enrol_student();
    const Process server = start_judge({"serve", "--port", "0", "--json"});
    ASSERT_TRUE(eventually([&] { return contains(server.out(), "\n"); })) << server.err();
    url_ = Json::parse(server.out()).at("url");
    EXPECT_EQ(by_form(work().files), mark);
    EXPECT_EQ(by_form({{"work.zip", zipped()}}), mark);
    EXPECT_EQ(by_api(), mark);
    EXPECT_EQ(by_submit("work", {"--server", url_, "--token", "token"}), mark);

    EXPECT_EQ(by_all(), mark);
    EXPECT_EQ(by_all_as_a_folder(), mark);
}

Words names_of_work() {
    Words names;
    for (const auto& [name, work] : kWork) {
        names.push_back(name);
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(Work, EveryWayIn, testing::ValuesIn(names_of_work()),
                         [](const auto& work) { return work.param; });

}  // namespace
}  // namespace judge::tests
