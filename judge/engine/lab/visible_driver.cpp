#include "engine/lab/visible_driver.hpp"

#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/version.hpp"
#include "compile/framework.hpp"
#include "engine/harness/driver_faults.hpp"
#include "engine/lab/driver_parts.hpp"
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

class VisibleDriverFinder {
public:
    VisibleDriverFinder(Engine& engine, Tools& tools, UnitHarness& harness,
                        std::optional<Source> reference)
        : engine_(engine),
          tools_(tools),
          harness_(harness),
          whole_(tools.driver(harness.language())),
          reference_(std::move(reference)),
          parts_(divide_driver(whole_, harness)) {}

    VisibleDriver find() {
        found_.files = without_parts(whole_, parts_.secret);
        const bool is_sound =
            reference_ && parts_.is_clear && passes(parts_.visible_tests, found_.files);
        if (is_sound) {
            leave_out_unneeded(parts_.undecided);
            leave_out_files(parts_.without_tests);
            leave_out_hidden_helpers(parts_.without_tests);
        }
        if (!is_sound || lists_a_hidden_test()) {
            // Without a reference to try, a helper is as likely to be a secret as not.
            const std::string file =
                parts_.with_hidden.empty() ? "" : parts_.with_hidden.front().file;
            found_.files = without_parts(whole_, parts_.with_hidden);
            found_ = {reference_ ? without_parts(found_.files, parts_.without_tests) : found_.files,
                      say("unit.entangled", harness_.problem().id, file), false};
        }
        return std::move(found_);
    }

private:
    bool passes(const UnitTestList& tests, const Driver& driver) const {
        const compile::Build build = engine_.compiler.build(with(driver));
        UnitTestList counted;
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
        UnitTestList all;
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
                if (file.is_data || mentions_file(solution, file.path) ||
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
                    if (std::ranges::none_of(fewer, uses_it) &&
                        passes(parts_.visible_tests, fewer)) {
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
            if (!passes(parts_.visible_tests, fewer)) {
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
            return std::ranges::any_of(
                without_parts(found_.files, unnamed), [&](const compile::SourceFile& file) {
                    return !file.is_data && mentions_file(file.text, part.file);
                });
        };
        for (auto named = std::ranges::find_if(unnamed, is_named); named != unnamed.end();
             named = std::ranges::find_if(unnamed, is_named)) {
            unnamed.erase(named);
        }
        if (unnamed.size() > 1 &&
            passes(parts_.visible_tests, without_parts(found_.files, unnamed))) {
            Driver fewer = found_.files;
            for (const DriverPart& part : unnamed) {
                fewer = is_for_students(part) ? fewer : without_parts(fewer, {part});
                std::erase_if(files,
                              [&](const DriverPart& file) { return file.file == part.file; });
            }
            // One that stays, since no test needs it, may itself need one that goes.
            found_.files =
                passes(parts_.visible_tests, fewer) ? fewer : without_parts(found_.files, unnamed);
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
            return std::ranges::any_of(parts_.hidden_tests, [&](const UnitTest* test) {
                return test->id == record["id"] && test->line == record.number("line");
            });
        });
    }

    Engine& engine_;
    Tools& tools_;
    UnitHarness& harness_;
    const Driver& whole_;
    const std::optional<Source> reference_;
    const DriverDivision parts_;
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
