#include "engine/lab/visible_driver.hpp"

#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/version.hpp"
#include "compile/framework.hpp"
#include "engine/harness/driver_faults.hpp"
#include "engine/lab/test_text.hpp"
#include "engine/lab/unit.hpp"
#include "engine/student_files.hpp"
#include "engine/tools.hpp"
#include "problem/course/unit_tests.hpp"
#include "syntax/blocks.hpp"
#include "syntax/declarations.hpp"

namespace judge::engine {
namespace {

using problem::UnitTest;

constexpr std::string_view kVisibleKind = "visible-drivers";
constexpr std::string_view kSettingsAndJars[] = {".ini", ".toml", ".cfg", ".properties", ".jar"};

// Some lines of a file, or all of it.
struct DriverPart {
    std::string file;
    size_t line = 0;  // 0 for the whole file
    size_t last_line = 0;
    bool is_idle = false;  // it changes no test, so nothing is lost with it
};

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

class VisibleDriverFinder {
public:
    VisibleDriverFinder(Engine& engine, Tools& tools, UnitHarness& harness,
                        std::optional<Source> reference)
        : engine_(engine),
          tools_(tools),
          harness_(harness),
          whole_(tools.driver(harness.language())),
          reference_(std::move(reference)) {
        for (const UnitTest& test : harness.listed()) {
            (problem::is_hidden(harness.problem(), test) ? hidden_ : visible_).push_back(&test);
        }
    }

    VisibleDriver find() {
        std::vector<DriverPart> with_hidden;
        std::vector<DriverPart> others;
        for (const compile::SourceFile& file : whole_) {
            if (has_test(hidden_, {file.path})) {
                with_hidden.push_back({file.path});
                divide(file);
            } else if (!has_test(visible_, {file.path})) {
                others.push_back({file.path});
            }
        }
        found_.files = without_parts(whole_, secret_);
        const bool is_sound = reference_ && is_clear_ && passes(visible_, found_.files);
        if (is_sound) {
            leave_out_unneeded(undecided_);
            leave_out_files(others);
            leave_out_hidden_helpers(others);
        }
        if (!is_sound || lists_a_hidden_test()) {
            // Without a reference to try, a helper is as likely to be a secret as not.
            const std::string file = with_hidden.empty() ? "" : with_hidden.front().file;
            found_.files = without_parts(whole_, with_hidden);
            found_ = {reference_ ? without_parts(found_.files, others) : found_.files,
                      say("unit.entangled", harness_.problem().id, file), false};
        }
        return std::move(found_);
    }

private:
    using Tests = std::vector<const UnitTest*>;

    static bool has_test(const Tests& tests, const DriverPart& part) {
        return std::ranges::any_of(tests, [&](const UnitTest* test) {
            return test->file == part.file &&
                   (part.line == 0 || (part.line <= std::max(test->line, test->last_line) &&
                                       test->line <= part.last_line));
        });
    }

    void divide(const compile::SourceFile& file) {
        if (!has_test(visible_, {file.path})) {
            secret_.push_back({file.path});
            return;
        }
        std::vector<size_t> starts;
        for (const UnitTest& test : harness_.listed()) {
            if (test.file == file.path) {
                starts.push_back(test.line);
                is_clear_ = is_clear_ && test.last_line != 0;
            }
        }
        divide(file, syntax::blocks_in(file.text, harness_.framework().extension, starts), 1,
               split_lines(file.text).size());
    }

    // What lies between the blocks is comments, which may be about anything.
    void divide(const compile::SourceFile& file, const std::vector<syntax::Block>& blocks,
                size_t line, size_t last_line) {
        for (const syntax::Block& block : blocks) {
            secret_.push_back({file.path, line, block.line - 1});
            line = block.last_line + 1;
            DriverPart part{file.path, block.line, block.last_line};
            const std::string text = lines_between(file.text, part.line, part.last_line);
            const bool has_visible = has_test(visible_, part);
            if (!has_visible && (block.is_string || has_test(hidden_, part))) {
                secret_.push_back(part);
            } else if (has_visible && has_test(hidden_, part) && !is_one_test(part)) {
                divide(file, block.inner, block.head_end + 1,
                       block.tail_start != 0 ? block.tail_start - 1 : block.last_line);
            } else if (!has_visible && !is_plain_directive(block, text, file)) {
                part.is_idle = is_import(block, text) || contains(text, "__main__") ||
                               contains(text, " main(") || contains(text, "_CONFIG_");
                undecided_.push_back(part);
            }
        }
        secret_.push_back({file.path, line, last_line});
    }

    // Both kinds may be made from one definition, by its parameters or its subclasses.
    bool is_one_test(const DriverPart& part) const {
        return std::ranges::any_of(visible_, [&](const UnitTest* test) {
            return test->file == part.file && test->line <= part.line &&
                   part.last_line <= test->last_line;
        });
    }

    static bool is_import(const syntax::Block& block, std::string_view text) {
        const std::string_view word = block.first_word;
        return word == "import" || word == "from" || word == "package" ||
               trim(text).starts_with("using namespace ") || trim(text).starts_with("using ::") ||
               trim(text).starts_with("using std::") || (word == "#" && !contains(text, "define"));
    }

    // An import of anything but the driver's own files tells nothing, and is not worth a trial.
    bool is_plain_directive(const syntax::Block& block, std::string_view text,
                            const compile::SourceFile& own) const {
        return is_import(block, text) &&
               std::ranges::none_of(whole_, [&](const compile::SourceFile& file) {
                   return &file != &own && mentions(text, file.path);
               });
    }

    static bool mentions(std::string_view text, const fs::path& file) {
        return contains(text, file.stem().string()) ||
               (file.stem() == "__init__" &&
                contains(text, file.parent_path().filename().string()));
    }

    bool passes(const Tests& tests, const Driver& driver) const {
        const compile::Build build = engine_.compiler.build(with(driver));
        Tests counted;
        std::ranges::copy_if(tests, std::back_inserter(counted),
                             [](const UnitTest* test) { return !test->is_skipped; });
        return build.program &&
               std::ranges::all_of(
                   harness_.run_all(*build.program, counted, {}),
                   [](const UnitEnding& ending) { return ending.result.verdict == Verdict::kAC; });
    }

    Source with(const Driver& driver) const {
        return tools_.with_driver(reference_.value_or(Source()), driver);
    }

    bool is_for_hidden(const DriverPart& part) const {
        Tests all;
        for (const UnitTest& test : harness_.listed()) {
            all.push_back(&test);
        }
        return !passes(all, without_parts(whole_, {part}));
    }

    // The code that is left out so far, or that is kept.
    std::string code(bool is_kept) const {
        std::string text;
        for (const compile::SourceFile& file : whole_) {
            const auto kept =
                std::ranges::find(found_.files, file.path, &compile::SourceFile::path);
            const std::vector<std::string_view> left =
                kept != found_.files.end() ? split_lines(kept->text) : split_lines("");
            size_t at = 0;
            for (const std::string_view line :
                 split_lines(file.is_data ? std::string_view() : file.text)) {
                const bool is_there = at < left.size() && left[at] == line;
                text.append(is_there == is_kept ? line : "").append("\n");
                ++at;
            }
        }
        return text;
    }

    // Of a file that the visible tests pass without. A test that reads cases from a file may pass
    // for want of any, so data stays only if visible code names it.
    bool is_for_students(const DriverPart& part) {
        const fs::path path = part.file;
        const std::string name = path.filename();
        const std::string hidden_code = code(false);
        if (!std::ranges::find(whole_, part.file, &compile::SourceFile::path)->is_data ||
            std::ranges::count(kSettingsAndJars, path.extension().string()) != 0) {
            return !contains(hidden_code, name) && !is_for_hidden(part);
        }
        const std::string folder = path.parent_path().filename();
        const std::string visible_code = code(true);
        if (contains(visible_code, name)) {
            return true;
        }
        if (folder.empty() || !contains(visible_code, folder) || contains(hidden_code, name)) {
            return false;
        }
        if (contains(hidden_code, folder)) {
            found_.doubt = say("unit.unclear_file", harness_.problem().id, part.file);
            return false;
        }
        return !is_for_hidden(part);
    }

    // In a helper file that the solution does not use, such as conftest.py: each definition whose
    // name only hidden code has.
    void leave_out_hidden_helpers(const std::vector<DriverPart>& files) {
        const std::string& extension = harness_.framework().extension;
        const Source whole = with(whole_);
        std::string solution;
        for (const StudentFile& file : student_files(whole)) {
            solution += file.text;
        }
        for (bool has_changed = true; std::exchange(has_changed, false);) {
            for (const compile::SourceFile& file : Driver(found_.files)) {
                if (file.is_data || mentions(solution, file.path) ||
                    std::ranges::count(files, file.path, &DriverPart::file) == 0) {
                    continue;
                }
                const syntax::Syntax::Names hidden_words = syntax::words_of(code(false), extension);
                for (const auto& [name, lines] : syntax::named_blocks_in(file.text, extension)) {
                    if (!hidden_words.contains(name)) {
                        continue;
                    }
                    Driver fewer =
                        without_parts(found_.files, {{file.path, lines.first, lines.second}});
                    const auto uses_it = [&, &word = name](const compile::SourceFile& other) {
                        return !other.is_data && contains(other.text, word) &&
                               syntax::words_of(other.text, extension).contains(word);
                    };
                    if (std::ranges::none_of(fewer, uses_it) && passes(visible_, fewer)) {
                        found_.files = std::move(fewer);
                        has_changed = true;
                    }
                }
            }
        }
    }

    // One may be needed only by another, so it goes round until none is left out.
    void leave_out_unneeded(std::vector<DriverPart> parts) {
        std::ranges::reverse(parts);
        const auto is_left_out = [&](const DriverPart& part) {
            Driver fewer = without_parts(found_.files, {part});
            if (!passes(visible_, fewer)) {
                return false;
            }
            if (part.line == 0 && is_for_students(part)) {
                return true;
            }
            // What no test needs may yet make one stricter.
            if (part.line != 0 && !part.is_idle && !is_for_hidden(part)) {
                found_.doubt =
                    say("unit.unclear_part", harness_.problem().id, part.file, part.line);
            }
            found_.files = std::move(fewer);
            return true;
        };
        while (std::erase_if(parts, is_left_out) != 0) {
        }
    }

    // Files that need each other can only go together. Words suggest which, and a trial decides.
    void leave_out_files(std::vector<DriverPart> files) {
        std::vector<DriverPart> unnamed = files;
        const auto is_named = [&](const DriverPart& part) {
            return std::ranges::any_of(without_parts(found_.files, unnamed),
                                       [&](const compile::SourceFile& file) {
                                           return !file.is_data && mentions(file.text, part.file);
                                       });
        };
        for (auto named = std::ranges::find_if(unnamed, is_named); named != unnamed.end();
             named = std::ranges::find_if(unnamed, is_named)) {
            unnamed.erase(named);
        }
        if (unnamed.size() > 1 && passes(visible_, without_parts(found_.files, unnamed))) {
            Driver fewer = found_.files;
            for (const DriverPart& part : unnamed) {
                fewer = is_for_students(part) ? fewer : without_parts(fewer, {part});
                std::erase_if(files,
                              [&](const DriverPart& file) { return file.file == part.file; });
            }
            // One that stays, since no test needs it, may itself need one that goes.
            found_.files = passes(visible_, fewer) ? fewer : without_parts(found_.files, unnamed);
        }
        leave_out_unneeded(files);
    }

    bool lists_a_hidden_test() const {
        const compile::Build build = engine_.compiler.build(with(found_.files));
        if (!build.program) {
            return true;
        }
        const LabRecords listed = report_of(harness_.ask_for_list(*build.program));
        return std::ranges::any_of(listed, [&](const LabRecord& record) {
            return std::ranges::any_of(hidden_, [&](const UnitTest* test) {
                return test->id == record["id"] && test->line == record.number("line");
            });
        });
    }

    Engine& engine_;
    Tools& tools_;
    UnitHarness& harness_;
    const Driver& whole_;
    const std::optional<Source> reference_;
    Tests visible_;
    Tests hidden_;
    std::vector<DriverPart> secret_;
    std::vector<DriverPart> undecided_;
    bool is_clear_ = true;  // where each test ends
    VisibleDriver found_;
};

}  // namespace

VisibleDriver find_visible_driver(Engine& engine, Tools& tools, UnitHarness& harness) {
    const Problem& problem = harness.problem();
    const Driver& whole = tools.driver(harness.language());
    if (!problem::has_hidden_unit_tests(problem)) {
        return {whole};
    }
    std::optional<Source> reference = model_for(problem, engine.languages, harness.language());
    if (!reference) {
        return VisibleDriverFinder(engine, tools, harness, std::nullopt).find();
    }
    const Source built = tools.with_driver(*reference);
    const Digest key =
        key_of(engine.compiler.toolchain(*built.language).identity, built.key(), problem.id,
               tools.common_files().hash, problem.limits.time.count(), problem.limits.memory,
               problem::which_are_hidden(problem), judge_build_id());
    if (const std::optional<std::string> bytes = engine.cache.get_text(kVisibleKind, key)) {
        const Json known = unpack_json(*bytes);
        VisibleDriver found{.doubt = known.at("doubt").get<Text>(), .works = known.at("works")};
        for (const compile::SourceFile& file : whole) {
            if (known.at("files").contains(file.path)) {
                found.files.emplace_back(file).text = known.at("files").at(file.path);
            }
        }
        return found;
    }
    VisibleDriver found = VisibleDriverFinder(engine, tools, harness, reference).find();
    Json known{{"doubt", found.doubt}, {"works", found.works}, {"files", Json::object()}};
    for (const compile::SourceFile& file : found.files) {
        known["files"][file.path] = file.text;
    }
    engine.cache.put_text(kVisibleKind, key, pack_json(known));
    return found;
}

}  // namespace judge::engine
