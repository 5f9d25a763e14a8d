#include "engine/lab/driver_parts.hpp"

#include "base/strings.hpp"
#include "compile/framework.hpp"
#include "engine/lab/test_text.hpp"
#include "engine/lab/unit.hpp"
#include "problem/course/unit_tests.hpp"
#include "syntax/blocks.hpp"

namespace judge::engine {
namespace {

using problem::UnitTest;

bool has_test(const UnitTestList& tests, const DriverPart& part) {
    return std::ranges::any_of(tests, [&](const UnitTest* test) {
        return test->file == part.file &&
               (part.line == 0 || (part.line <= std::max(test->line, test->last_line) &&
                                   test->line <= part.last_line));
    });
}

bool is_import(const syntax::Block& block, std::string_view text) {
    const std::string_view word = block.first_word;
    return word == "import" || word == "from" || word == "package" ||
           trim(text).starts_with("using namespace ") || trim(text).starts_with("using ::") ||
           trim(text).starts_with("using std::") || (word == "#" && !contains(text, "define"));
}

class DriverDivider {
public:
    DriverDivider(const Driver& whole, const UnitHarness& harness)
        : whole_(whole), harness_(harness) {}

    DriverDivision run() {
        for (const UnitTest& test : harness_.listed()) {
            const bool is_hidden = problem::is_hidden(harness_.problem(), test);
            (is_hidden ? found_.hidden_tests : found_.visible_tests).push_back(&test);
        }
        for (const compile::SourceFile& file : whole_) {
            if (has_test(found_.hidden_tests, {file.path})) {
                found_.with_hidden.push_back({file.path});
                divide(file);
            } else if (!has_test(found_.visible_tests, {file.path})) {
                found_.without_tests.push_back({file.path});
            }
        }
        return std::move(found_);
    }

private:
    void divide(const compile::SourceFile& file) {
        if (!has_test(found_.visible_tests, {file.path})) {
            found_.secret.push_back({file.path});
            return;
        }
        std::vector<size_t> starts;
        for (const UnitTest& test : harness_.listed()) {
            if (test.file == file.path) {
                starts.push_back(test.line);
                found_.is_clear = found_.is_clear && test.last_line != 0;
            }
        }
        divide(file, syntax::blocks_in(file.text, harness_.framework().extension, starts), 1,
               split_lines(file.text).size());
    }

    // What lies between the blocks is comments, which may be about anything.
    void divide(const compile::SourceFile& file, const std::vector<syntax::Block>& blocks,
                size_t line, size_t last_line) {
        for (const syntax::Block& block : blocks) {
            found_.secret.push_back({file.path, line, block.line - 1});
            line = block.last_line + 1;
            DriverPart part{file.path, block.line, block.last_line};
            const std::string text = lines_between(file.text, part.line, part.last_line);
            const bool has_visible = has_test(found_.visible_tests, part);
            if (!has_visible && (block.is_string || has_test(found_.hidden_tests, part))) {
                found_.secret.push_back(part);
            } else if (has_visible && has_test(found_.hidden_tests, part) && !is_one_test(part)) {
                divide(file, block.inner, block.head_end + 1,
                       block.tail_start != 0 ? block.tail_start - 1 : block.last_line);
            } else if (!has_visible && !is_plain_directive(block, text, file)) {
                part.is_idle = is_import(block, text) || contains(text, "__main__") ||
                               contains(text, " main(") || contains(text, "_CONFIG_");
                found_.undecided.push_back(part);
            }
        }
        found_.secret.push_back({file.path, line, last_line});
    }

    // Both kinds may be made from one definition, by its parameters or its subclasses.
    bool is_one_test(const DriverPart& part) const {
        return std::ranges::any_of(found_.visible_tests, [&](const UnitTest* test) {
            return test->file == part.file && test->line <= part.line &&
                   part.last_line <= test->last_line;
        });
    }

    // An import of anything but the driver's own files tells nothing, and is not worth a trial.
    bool is_plain_directive(const syntax::Block& block, std::string_view text,
                            const compile::SourceFile& own) const {
        return is_import(block, text) &&
               std::ranges::none_of(whole_, [&](const compile::SourceFile& file) {
                   return &file != &own && mentions_file(text, file.path);
               });
    }

    const Driver& whole_;
    const UnitHarness& harness_;
    DriverDivision found_;
};

}  // namespace

DriverDivision divide_driver(const Driver& whole, const UnitHarness& harness) {
    return DriverDivider(whole, harness).run();
}

Driver without_parts(Driver driver, const std::vector<DriverPart>& parts) {
    for (const DriverPart& part : parts) {
        const auto file = std::ranges::find(driver, part.file, &compile::SourceFile::path);
        if (file != driver.end() && part.line == 0) {
            driver.erase(file);
        } else if (file != driver.end()) {
            file->text = without_lines(file->text, part.line, part.last_line, false);
        }
    }
    return driver;
}

bool mentions_file(std::string_view text, const fs::path& file) {
    return contains(text, file.stem().string()) ||
           (file.stem() == "__init__" && contains(text, file.parent_path().filename().string()));
}

}  // namespace judge::engine
