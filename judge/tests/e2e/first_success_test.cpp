// The manual: its links, and the four pages of docs/start, whose code blocks are read in this way.
//
//   sh     is run, in the folder where the last one ended. It must exit with 0, or with 1 if its
//          output is shown with a "✗".
//   text   is part of what the block before it prints to stdout. "…" stands for anything.
//   other  is a file. Its name is the last `code` in the text before it.

#include <curl/curl.h>

#include <cctype>
#include <regex>
#include <set>

#include "base/shell.hpp"
#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

struct MarkdownPage {
    struct Block {
        std::string language;
        std::string body;
        std::string last_code;
    };

    explicit MarkdownPage(const fs::path& file) {
        const std::string text = read_text_file(JUDGE_CHECKOUT / file, kMiB);
        bool is_in_block = false;
        for (const std::string_view line : split_lines(text)) {
            if (!line.starts_with("```")) {
                (is_in_block ? blocks.back().body : prose) += std::string(line) + "\n";
                continue;
            }
            is_in_block = !is_in_block;
            if (is_in_block) {
                const Words code = captures("`([^`]+)`");
                blocks.push_back({.language = std::string(line.substr(3)),
                                  .last_code = code.empty() ? "" : code.back()});
            }
        }
    }

    // The first group of each match in the prose.
    Words captures(const std::string& pattern) const {
        const std::regex expression(pattern);
        return {std::sregex_token_iterator(prose.begin(), prose.end(), expression, 1),
                std::sregex_token_iterator()};
    }

    // As GitHub makes them of headings in ASCII.
    std::set<std::string> anchors() const {
        std::set<std::string> all;
        for (const std::string& heading : captures("(?:^|\n)#+ ([^\n]+)")) {
            std::string anchor;
            for (const char c : replace_all(to_lower(heading), " ", "-")) {
                if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '_') {
                    anchor += c;
                }
            }
            all.insert(anchor);
        }
        return all;
    }

    // Code is matched too, so that what looks like a link inside it is passed over.
    Words relative_links() const {
        Words links = captures(R"(`[^`]+`|\]\(([^)]+)\))");
        std::erase_if(
            links, [](const std::string& link) { return link.empty() || contains(link, "://"); });
        return links;
    }

    std::string prose;
    std::vector<Block> blocks;
};

// Relative to the checkout.
std::vector<fs::path> manual_pages() {
    std::vector<fs::path> pages{"README.md"};
    for (const auto& entry : fs::recursive_directory_iterator(JUDGE_CHECKOUT "/docs")) {
        if (entry.path().extension() == ".md") {
            pages.push_back(entry.path().lexically_relative(JUDGE_CHECKOUT));
        }
    }
    return pages;
}

fs::path linked_file(const fs::path& page, const std::string& link) {
    const std::string file = link.substr(0, link.find('#'));
    return file.empty() ? page : (page.parent_path() / file).lexically_normal();
}

TEST(ManualLinks, AllLeadToAFileAndAHeading) {
    size_t anchors = 0;
    for (const fs::path& page : manual_pages()) {
        for (const std::string& link : MarkdownPage(page).relative_links()) {
            const fs::path file = linked_file(page, link);
            if (!fs::exists(JUDGE_CHECKOUT / file)) {
                ADD_FAILURE() << page << " links to a missing file: " << link;
            } else if (const size_t mark = link.find('#'); mark != std::string::npos) {
                ++anchors;
                EXPECT_TRUE(MarkdownPage(file).anchors().contains(link.substr(mark + 1)))
                    << page << " links to a missing heading: " << link;
            }
        }
    }
    EXPECT_GT(anchors, 0U);
}

TEST(ManualLinks, EveryPageIsOnAStartPageAndThoseAreInTheReadme) {
    const auto linked_from = [](const fs::path& page) {
        std::set<fs::path> files;
        for (const std::string& link : MarkdownPage(page).relative_links()) {
            files.insert(linked_file(page, link));
        }
        return files;
    };
    std::set<fs::path> reached{"README.md"};
    for (const fs::path& page : linked_from("README.md")) {
        if (page.parent_path() == "docs/start") {
            reached.insert(page);
            reached.merge(linked_from(page));
        }
    }
    for (const fs::path& page : manual_pages()) {
        EXPECT_TRUE(reached.contains(page)) << page;
    }
}

// It keeps its cookies and follows redirects.
class SiteVisitor {
public:
    // With a `form` it is a POST.
    std::string open(const std::string& url, const std::string& form = "") const {
        std::string page;
        const curl_write_callback append = [](char* bytes, size_t, size_t size, void* to) {
            static_cast<std::string*>(to)->append(bytes, size);
            return size;
        };
        curl_easy_setopt(curl_.get(), CURLOPT_URL, url.c_str());
        curl_easy_setopt(curl_.get(), CURLOPT_NOPROXY, "*");
        curl_easy_setopt(curl_.get(), CURLOPT_TIMEOUT, 60L);
        curl_easy_setopt(curl_.get(), CURLOPT_COOKIEFILE, "");
        curl_easy_setopt(curl_.get(), CURLOPT_FOLLOWLOCATION, 1L);
        curl_easy_setopt(curl_.get(), CURLOPT_HTTPGET, 1L);
        if (!form.empty()) {
            curl_easy_setopt(curl_.get(), CURLOPT_COPYPOSTFIELDS, form.c_str());
        }
        curl_easy_setopt(curl_.get(), CURLOPT_WRITEFUNCTION, append);
        curl_easy_setopt(curl_.get(), CURLOPT_WRITEDATA, &page);
        EXPECT_EQ(curl_easy_perform(curl_.get()), CURLE_OK);
        return page;
    }

private:
    std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
};

class FirstSuccess : public TinyCourse {
protected:
    FirstSuccess() {
        fs::create_directory(root() / "bin");
        fs::create_symlink(JUDGE_PROGRAM, root() / "bin/judge");
        put_on_path("bin");
        fs::create_directory(root() / "home");
        write("folder", (root() / "home").string());
    }

    void follow(const MarkdownPage& page) {
        const std::vector<MarkdownPage::Block>& blocks = page.blocks;
        for (size_t at = 0; at < blocks.size() && !HasFatalFailure(); ++at) {
            const MarkdownPage::Block& block = blocks[at];
            SCOPED_TRACE(block.body);
            ASSERT_NE(block.language, "text") << "no command prints this";
            if (block.language != "sh") {
                write(folder() / block.last_code, block.body);
                continue;
            }
            const bool is_shown = at + 1 < blocks.size() && blocks[at + 1].language == "text";
            const std::string shown = is_shown ? blocks[++at].body : "";
            if (block.body == "judge serve\n") {
                serve(shown);
            } else {
                run(block.body, shown);
            }
        }
    }

    static std::string capture(const std::string& text, const std::string& pattern) {
        std::smatch match;
        EXPECT_TRUE(std::regex_search(text, match, std::regex(pattern))) << pattern << "\n" << text;
        return match.str(1);
    }

    Call last;  // of the blocks that were run
    std::unique_ptr<Process> server;
    std::string url;

private:
    // Where the reader's shell is.
    fs::path folder() const { return trim(read("folder")); }

    void run(const std::string& commands, const std::string& shown) {
        const std::string note_folder = "pwd >" + path_word(root() / "folder");
        launch_through({"timeout", "120", "bash", "-o", "pipefail", "-ec",
                        "cd " + path_word(folder()) + "\ntrap " + shell_word(note_folder) +
                            " EXIT\n" + commands});
        last = judge({});
        ASSERT_TRUE(ends(last, contains(shown, "✗") ? 1 : 0));
        ASSERT_TRUE(shows(last.out, shown));
    }

    // On a free port in place of the default one.
    void serve(const std::string& shown) {
        launch_through(
            {"bash", "-ec", "cd " + path_word(folder()) + "\nexec judge serve --port 0"});
        auto* process = new Process(start_judge({}));  // make_unique() would have to move it
        server.reset(process);
        ASSERT_TRUE(eventually([&] { return contains(server->out(), "Ctrl-C"); }, 60s))
            << server->err();
        url = capture(server->out(), R"((http://127\.0\.0\.1:\d+))");
        ASSERT_FALSE(url.empty());
        ASSERT_TRUE(shows(server->out(), replace_all(shown, "http://127.0.0.1:8080", url)));
    }

    // The widths of columns depend on the times in them, so a run of blanks counts as one.
    static testing::AssertionResult shows(const std::string& output, const std::string& shown) {
        const auto squeezed = [](const std::string& text) {
            return std::regex_replace(text, std::regex(R"(\s+)"), " ");
        };
        const std::string whole = squeezed(output);
        const std::string parts = replace_all(squeezed(shown), "…", "\n");
        size_t at = 0;
        for (const std::string_view part : split_lines(parts)) {
            at = whole.find(trim(part), at);
            if (at == std::string::npos) {
                return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << output;
            }
            at += trim(part).size();
        }
        return testing::AssertionSuccess();
    }
};

TEST_F(FirstSuccess, AStudentHasAWrongAnswerExplainedAndFixesIt) {
    const MarkdownPage page("docs/start/student.md");
    EXPECT_TRUE(std::ranges::any_of(page.blocks, [](const MarkdownPage::Block& block) {
        return contains(block.body, "A line to look at");
    }));
    ASSERT_NO_FATAL_FAILURE(follow(page));
    EXPECT_TRUE(ends(last, 0, {"Accepted (AC) Score: 100 / 100"}));
}

TEST_F(FirstSuccess, AnInstructorWritesAProblemAndGradesAClass) {
    ASSERT_NO_FATAL_FAILURE(follow(MarkdownPage("docs/start/instructor.md")));
    EXPECT_TRUE(has(read("home/course/problems/largest/statement.md"), "three integers"));
    EXPECT_EQ(read("home/course/testcases/largest/checks/negative.ans"), "-2\n");
    EXPECT_TRUE(exists("home/course/graded/class.html"));
    EXPECT_TRUE(has(read("home/course/graded/feedback/bo.html"), "Wrong answer"));
}

// What the page has in bold is on the site's front page, but only after signing in.
TEST_F(FirstSuccess, AnAdministratorStartsTheServerAndSignsIn) {
    const MarkdownPage page("docs/start/server.md");
    ASSERT_NO_FATAL_FAILURE(follow(page));
    ASSERT_TRUE(server);
    const SiteVisitor visitor;
    const std::string form = visitor.open(url);
    const std::string front =
        visitor.open(url + "/sign-in",
                     "login=instructor&password=" + capture(server->out(), R"(password (\S+))") +
                         "&csrf=" + capture(form, R"re(name="csrf" value="(\w+)")re"));
    EXPECT_TRUE(has(front, "Sign out"));
    const Words labels = page.captures(R"(\*\*([^*]+)\*\*)");
    EXPECT_FALSE(labels.empty());
    for (const std::string& label : labels) {
        EXPECT_TRUE(lacks(form, label));
        EXPECT_TRUE(has(front, label));
    }
}

// The page edits a copy of the sources. Nothing is rebuilt: its scripts/test runs the module's
// tests as they are built already. So the edits are checked here, by their text.
TEST_F(FirstSuccess, AContributorChangesAMessageAndRunsItsTest) {
    fs::copy(JUDGE_CHECKOUT "/judge", root() / "home/judge", fs::copy_options::recursive);
    write("home/build/CTestTestfile.cmake", "subdirs([[" JUDGE_BUILD "/judge/check]])\n");
    write_script("home/scripts/test", "exec " +
                                          path_word(fs::path(JUDGE_CMAKE).parent_path() / "ctest") +
                                          " --test-dir build --no-tests=error \"$@\"");
    const auto message = [&] {
        const Json messages = Json::parse(read("home/judge/messages/compare.json"));
        return messages.at("compare.only_case").at("en").get<std::string>();
    };
    const std::string before = message();
    ASSERT_NO_FATAL_FAILURE(follow(MarkdownPage("docs/start/contributor.md")));
    EXPECT_TRUE(ends(last, 0, {"Passed"}));
    EXPECT_NE(message(), before);
    EXPECT_TRUE(has(read("home/judge/check/compare_test.cpp"), message()));
    EXPECT_TRUE(lacks(read("home/judge/check/compare_test.cpp"), before));
}

}  // namespace
}  // namespace judge::tests
