// A Polygon package: problem.xml names all else. One that is not "full" has commands for its tests.

#include <fmt/printf.h>

#include <pugixml.hpp>

#include "base/strings.hpp"
#include "check/protocol.hpp"
#include "engine/sources.hpp"
#include "exchange/import/readers.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::exchange {
namespace {

class PolygonReader {
public:
    PolygonReader(const ImportJob& job, const pugi::xml_node& root)
        : job_(job), root_(root), problem_(job.new_problem(root.attribute("short-name").value())) {}

    Problem read() {
        const pugi::xml_node judging = root_.child("judging");
        const pugi::xml_node tests = judging.find_child_by_attribute("testset", "name", "tests");
        problem_.limits.time =
            from_seconds(tests.child("time-limit").text().as_double(1000) / 1000);
        problem_.limits.memory =
            tests.child("memory-limit").text().as_ullong(256 * kMiB) / kMiB * kMiB;
        if (*judging.attribute("input-file").value() != '\0' ||
            root_.child("assets").child("interactor")) {
            problem_.unsupported.push_back(say("import.needs", "input-file, <interactor>"));
            return problem_;
        }
        read_programs();
        read_statements();
        read_tests(tests);
        return problem_;
    }

private:
    problem::ProgramFiles program_of(const pugi::xml_node& owner) const {
        const fs::path root = fs::canonical(job_.path);
        const fs::path source = file_in(root, owner.child("source").attribute("path").value());
        problem::ProgramFiles program{
            source.parent_path(), {source.filename()}, {}, {}, problem::Convention::kTestlib};
        for (const fs::directory_entry& entry : list_folder(program.root)) {
            if (entry.path().extension() == ".h" && !entry.is_symlink()) {
                program.headers.push_back(entry.path().filename());
            }
        }
        return program;
    }

    void read_programs() {
        const pugi::xml_node assets = root_.child("assets");
        if (const pugi::xml_node checker = assets.child("checker")) {
            problem_.checker = program_of(checker);
        }
        if (const pugi::xml_node validator = assets.child("validators").child("validator")) {
            problem_.validators = {{.files = program_of(validator)}};
        }
        const std::map<std::string, Verdict> verdicts{{"main", Verdict::kAC},
                                                      {"accepted", Verdict::kAC},
                                                      {"wrong-answer", Verdict::kWA},
                                                      {"time-limit-exceeded", Verdict::kTLE},
                                                      {"memory-limit-exceeded", Verdict::kMLE}};
        for (const pugi::xml_node solution : assets.child("solutions").children()) {
            const std::string tag = solution.attribute("tag").value();
            const std::string path = solution.child("source").attribute("path").value();
            if (!verdicts.contains(tag)) {
                problem_.skipped.push_back(say("import.left_out", path, tag));
                continue;
            }
            problem_.solutions.push_back({file_in(job_.path, path), path, {verdicts.at(tag)}});
            if (tag == "main") {
                problem_.reference = {.root = problem_.solutions.back().path};
            }
        }
    }

    void read_statements() {
        for (const pugi::xml_node name : root_.child("names").children()) {
            const std::string language = name.attribute("language").value();
            const Locale locale = language == "chinese" ? Locale::kChinese : Locale::kEnglish;
            if (problem_.statements.contains(locale) && language != "english") {
                continue;
            }
            problem_.title = name.attribute("value").value();
            problem_.folder = job_.path / "statement-sections" / problem::plain_test_name(language);
            std::string& body = problem_.statements[locale].body = "";
            for (const auto& [part, heading] : {std::pair{"legend", ""},
                                                {"input", "## Input"},
                                                {"output", "## Output"},
                                                {"scoring", "## Scoring"},
                                                {"notes", "## Notes"}}) {
                if (const std::string file = std::string(part) + ".tex";
                    fs::exists(problem_.folder / file)) {
                    body.append(heading)
                        .append("\n\n")
                        .append(problem::tex_to_markdown(
                            read_text_file(file_in(problem_.folder, file), kMiB)))
                        .append("\n\n");
                }
            }
        }
    }

    fs::path generated_input(const std::string& command, size_t number) {
        std::vector<std::string> words = split_words(command);
        for (const pugi::xml_node executable :
             root_.child("files").child("executables").children()) {
            if (words.empty() ||
                fs::path(executable.child("source").attribute("path").value()).stem() !=
                    words.front()) {
                continue;
            }
            const Source source =
                engine::read_tool(problem_, program_of(executable), job_.engine.languages);
            sandbox::Request request =
                engine::program_or_fault(job_.engine.compiler.build(source), "generator")
                    .request(check::kToolLimits);
            request.command.insert(request.command.end(), words.begin() + 1, words.end());
            const sandbox::Facts facts = job_.engine.sandbox.run(std::move(request));
            if (!facts.exited_with(0) || facts.output.empty()) {
                check::fail_on_tool("generator", facts);
            }
            return job_.keep("input-" + std::to_string(number), facts.output.text());
        }
        throw UserError(say("import.no_file", command));
    }

    void read_tests(const pugi::xml_node& set) {
        const bool has_points = set.child("tests").find_child(
            [](const pugi::xml_node& test) { return test.attribute("points").as_double() > 0; });
        size_t number = 0;
        for (const pugi::xml_node test : set.child("tests").children()) {
            const auto stored = [&](const char* pattern) {
                const std::string name = fmt::sprintf(set.child_value(pattern), number);
                return fs::exists(job_.path / name) ? file_in(job_.path, name) : fs::path();
            };
            ++number;
            const std::string own = test.attribute("group").value();
            const pugi::xml_node rules =
                set.child("groups").find_child_by_attribute("name", own.c_str());
            const double points = test.attribute("points").as_double();
            const std::string name = test.attribute("sample").as_bool() && points == 0
                                         ? std::string(problem::kSampleGroup)
                                     : own.empty() ? "main"
                                                   : problem::plain_test_name(own);
            const bool is_new =
                std::ranges::count(problem_.groups, name, &problem::Group::name) == 0;
            const fs::path input = stored("input-path-pattern");
            add_imported_test(
                problem_,
                {.name = name,
                 .points = has_points || name == problem::kSampleGroup ? 0.0 : 100.0,
                 .scores_each =
                     has_points && std::string_view(rules.attribute("points-policy").value()) !=
                                       "complete-group"},
                fmt::format("{:02}", number),
                input.empty() ? generated_input(test.attribute("cmd").value(), number) : input,
                stored("answer-path-pattern"));
            problem_.groups[problem_.tests.back().group].points += points;
            if (is_new && rules.child("dependencies")) {
                problem_.skipped.push_back(say("import.group_rule", name));
            }
        }
    }

    const ImportJob& job_;
    pugi::xml_node root_;
    Problem problem_;
};

}  // namespace

Problems read_polygon(const ImportJob& job) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed =
            document.load_file(file_in(job.path, "problem.xml").c_str());
        !parsed) {
        throw UserError(say("import.bad_xml", "problem.xml", parsed.description()));
    }
    try {
        return {PolygonReader(job, document.child("problem")).read()};
    } catch (const fmt::format_error& error) {
        throw UserError(say("import.bad_xml", "problem.xml", error.what()));
    }
}

}  // namespace judge::exchange
