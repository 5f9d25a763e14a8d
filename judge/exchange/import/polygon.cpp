// A Polygon package: problem.xml names all else. One that is not "full" has commands for its tests.

#include <fmt/format.h>

#include <cmath>

#include "base/strings.hpp"
#include "check/testlib.hpp"
#include "engine/tools.hpp"
#include "exchange/import/polygon_parts.hpp"
#include "exchange/import/readers.hpp"

#include "problem/course/manifest.hpp"
#include "problem/full_points.hpp"
#include "problem/tidy.hpp"
#include "syntax/outline.hpp"

namespace judge::exchange {
namespace {

// "tests/%02d"
std::string path_of_test(const pugi::xml_node& set, const char* key, size_t number) {
    const std::string pattern(trim(set.child_value(key)));
    for (const int width : {1, 2, 3, 4, 5}) {
        if (const std::string field = width == 1 ? "%d" : fmt::format("%0{}d", width);
            contains(pattern, field)) {
            return replace_all(pattern, field, fmt::format("{:0{}}", number, width));
        }
    }
    throw UserError(say("polygon.value", key, pattern));
}

// Empty for the standard stream.
std::string name_of_stream(const pugi::xml_node& judging, const char* key, const char* standard) {
    const std::string name = judging.attribute(key).value();
    if (name.starts_with('.') || name.find_first_of("/\\") != std::string::npos) {
        throw UserError(say("polygon.value", key, name));
    }
    return name == standard ? "" : name;
}

class PolygonReader {
public:
    PolygonReader(const ImportJob& job, const pugi::xml_node& root)
        : job_(job),
          root_(root),
          judging_(root.child("judging")),
          set_(judging_.find_child_by_attribute("testset", "name", "tests")),
          input_file_(name_of_stream(judging_, "input-file", "stdin")),
          output_file_(name_of_stream(judging_, "output-file", "stdout")),
          problem_(job.new_problem(root.attribute("short-name").value())),
          tools_(job.engine, problem_) {}

    Problem read() {
        require_known_polygon_keys(root_);
        read_judging();
        read_checker();
        read_solutions();
        const CheckerPoints checker_points = kind_of_checker_points();
        std::vector<PolygonTest> tests = read_tests();
        if (checker_points == CheckerPoints::kPercent) {
            problem_.checker_args = problem::full_points_args(100);
        } else if (checker_points == CheckerPoints::kAbsolute) {
            settle_absolute_points(tests);
        }
        read_validators(tests);
        for (PolygonTest& test : tests) {
            move_to_files(test.test);
        }
        group_polygon_tests(set_, tests, checker_points, problem_);
        read_polygon_statements(job_.path, root_, problem_);
        return problem_;
    }

private:
    void read_judging() {
        polygon_number(judging_.attribute("run-count").value(), "run-count", 1, 1, 1);
        for (const pugi::xml_node set : judging_.children("testset")) {
            // Pretests give only a first result, while the contest runs.
            const std::string name = set.attribute("name").value();
            if (set != set_ && name != "pretests") {
                throw UserError(say("polygon.key", fmt::format(R"(<testset name="{}">)", name)));
            }
        }
        const char* memory = set_.child_value("memory-limit");
        const double bytes =
            polygon_number(memory, "memory-limit", 8.0 * kMiB, 64.0 * kGiB, 256.0 * kMiB);
        if (std::fmod(bytes, kMiB) != 0) {
            throw UserError(say("polygon.value", "memory-limit", memory));
        }
        problem_.limits = {.time = from_seconds(polygon_number(set_.child_value("time-limit"),
                                                               "time-limit", 10, 600'000, 1000) /
                                                1000),
                           .memory = static_cast<Bytes>(bytes),
                           .has_language_factors = false};
    }

    // With the headers beside it, and with the course's testlib.h if it has none.
    problem::ProgramFiles program_of(const pugi::xml_node& owner) const {
        const fs::path source = file_in(job_.path, owner.child("source").attribute("path").value());
        problem::ProgramFiles program{.root = job_.scratch / "programs",
                                      .sources = {source.filename()},
                                      .convention = problem::Convention::kTestlib};
        const auto keep = [&](const fs::path& file) {
            job_.keep("programs/" + file.filename().string(),
                      open_file(file, compile::kMaxProgramFileSize).text());
            return file.filename();
        };
        keep(source);
        for (const fs::directory_entry& entry : list_folder(source.parent_path())) {
            const fs::path extension = entry.path().extension();
            if ((extension == ".h" || extension == ".hpp") && !entry.is_symlink()) {
                program.headers.push_back(keep(entry));
            }
        }
        if (const fs::path shared = job_.course / "problems" / problem::kSharedFolder / "testlib.h";
            std::ranges::count(program.headers, "testlib.h") == 0 && fs::exists(shared)) {
            program.headers.push_back(keep(shared));
        }
        return program;
    }

    void read_checker() {
        const pugi::xml_node checker = root_.child("assets").child("checker");
        if (!checker) {
            problem_.checker_args = {"case_sensitive"};  // as Polygon's own wcmp
            return;
        }
        if (const std::string type = checker.attribute("type").as_string("testlib");
            type != "testlib") {
            throw UserError(say("polygon.value", "checker/@type", type));
        }
        problem_.checker = program_of(checker);
        if (std::ranges::count(problem_.checker->headers, "testlib.h") == 0 &&
            contains(tools_.source("checker", *problem_.checker).units.front().text, "testlib.h")) {
            throw UserError(say("import.no_testlib"));
        }
    }

    // Testlib gives points only through these names. One that is never reached costs nothing here
    // but a refusal.
    CheckerPoints kind_of_checker_points() {
        if (!problem_.checker) {
            return CheckerPoints::kNever;
        }
        const Source& source = tools_.source("checker", *problem_.checker);
        std::string code = source.units.front().text;
        for (const compile::SourceFile& header : source.headers) {
            code += header.path.ends_with("testlib.h") ? "" : "\n" + header.text;
        }
        const bool is_cpp = syntax::family_of(*source.language) == syntax::Family::kC;
        const bool has_points = contains(code, is_cpp ? "\"points " : "points");
        std::ranges::replace_if(
            code,
            [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '_'; },
            ' ');
        const std::vector<std::string> words = split_words(code);
        for (const char* name : {"_pc", "_partially", "quitpi"}) {
            if (std::ranges::count(words, name) != 0) {
                throw UserError(say("polygon.checker_call", name));
            }
        }
        if (!has_points && std::ranges::count(words, "quitp") == 0 &&
            std::ranges::count(words, "_points") == 0) {
            return CheckerPoints::kNever;
        }
        return judging_.attribute("treat-points-from-checker-as-percent").as_bool()
                   ? CheckerPoints::kPercent
                   : CheckerPoints::kAbsolute;
    }

    // A package that gives its tests no points leaves them to the checker. Each is then worth what
    // its answer earns.
    void settle_absolute_points(std::vector<PolygonTest>& tests) {
        const bool has_points =
            std::ranges::any_of(tests, [](const PolygonTest& own) { return own.points > 0; });
        double most = 0;
        for (PolygonTest& own : tests) {
            const Blob answer = plain(own.test.answer);
            const check::Judgement judgement =
                tools_.check({plain(own.test.input), answer, answer,
                              problem::full_points_args(problem::kMostFullPoints)});
            // testlib prints ten decimals.
            const double earned =
                judgement.score
                    ? std::round(judgement.score->value * problem::kMostFullPoints * 1e8) / 1e8
                    : own.points;
            if (has_points && earned > own.points) {
                throw UserError(say("polygon.more_points", own.test.name, format_points(earned),
                                    format_points(own.points)));
            }
            own.points = has_points ? own.points : earned;
            own.test.checker_args = problem::full_points_args(own.points);
            most = std::max(most, own.points);
        }
        problem_.checker_args = problem::full_points_args(most);
    }

    void read_solutions() {
        const std::map<std::string, Verdict> verdicts{{"main", Verdict::kAC},
                                                      {"accepted", Verdict::kAC},
                                                      {"wrong-answer", Verdict::kWA},
                                                      {"presentation-error", Verdict::kWA},
                                                      {"time-limit-exceeded", Verdict::kTLE},
                                                      {"memory-limit-exceeded", Verdict::kMLE}};
        for (const pugi::xml_node solution :
             root_.child("assets").child("solutions").children("solution")) {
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

    // A course has one, which gets a test's stdin and is not told its group. A test that it refused
    // would give JE.
    void read_validators(const std::vector<PolygonTest>& tests) {
        for (const pugi::xml_node node :
             root_.child("assets").child("validators").children("validator")) {
            try {
                if (!problem_.validators.empty() || !input_file_.empty()) {
                    throw UserError(say("import.not_plain"));
                }
                Problem trial = problem_;
                trial.validators = {{.files = program_of(node)}};
                engine::Tools tools(job_.engine, trial);
                parallel_for(tests.size(), job_.engine.options.jobs, [&](size_t i) {
                    const Blob input = plain(tests[i].test.input);
                    if (const auto complaint =
                            tools.validators().complaint(input, hash_of(input))) {
                        throw UserError(say("test.invalid", tests[i].test.name, *complaint));
                    }
                });
                problem_.validators = trial.validators;
            } catch (const Error& error) {
                problem_.skipped.push_back(say("import.left_out",
                                               node.child("source").attribute("path").value(),
                                               error.text()));
            }
        }
    }

    static Blob plain(const fs::path& file) {
        return problem::with_plain_line_ends(open_file(file, problem::kMaxTestFileSize),
                                             file.filename().string());
    }

    Blob generated_input(const pugi::xml_node& test) {
        const std::string command = test.attribute("cmd").value();
        const std::vector<std::string> words = split_words(command);
        if (test.attribute("from-file") || command.find_first_of("\"'<>|") != std::string::npos) {
            throw UserError(say("polygon.not_full", command));
        }
        const pugi::xml_node executable =
            root_.child("files").child("executables").find_child([&](const pugi::xml_node& own) {
                return fs::path(own.child("source").attribute("path").value()).stem() ==
                       words.front();
            });
        if (!executable) {
            throw UserError(say("import.no_file", words.front()));
        }
        const compile::Program& generator = generators_.get(words.front(), [&] {
            const Source source =
                engine::read_tool(problem_, program_of(executable), job_.engine.languages);
            return engine::program_or_fault(job_.engine.compiler.build(source), "generator");
        });
        sandbox::Request request = generator.request(check::kToolLimits);
        request.command.insert(request.command.end(), words.begin() + 1, words.end());
        const sandbox::Facts facts = job_.engine.sandbox.run(std::move(request));
        if (!facts.exited_with(0) || facts.output.empty()) {
            check::fail_on_tool("generator", facts);
        }
        return facts.output;
    }

    Blob main_answer(const Blob& input) {
        engine::TestCase test{.input = input};
        if (!input_file_.empty()) {
            test = {.files = {{input_file_, input}}};
        }
        if (output_file_.empty()) {
            return tools_.harness().solve(test).answer;
        }
        test.expected_files = {{output_file_}};
        return tools_.harness().solve(test).expected_files.front().content;
    }

    PolygonTest read_test(const pugi::xml_node& node, size_t number) {
        const std::string name = fmt::format("{:02}", number);
        const std::string input = path_of_test(set_, "input-path-pattern", number);
        const std::string answer = path_of_test(set_, "answer-path-pattern", number);
        PolygonTest own{{.name = name},
                        node.attribute("group").value(),
                        polygon_number(node.attribute("points").value(), "points", 0,
                                       problem::kMostFullPoints, 0),
                        node.attribute("sample").as_bool()};
        own.test.input =
            fs::exists(job_.path / input) || trim(node.attribute("cmd").value()).empty()
                ? file_in(job_.path, input)
                : job_.keep(name + ".in", generated_input(node).text());
        own.test.answer = fs::exists(job_.path / answer) || !problem_.reference
                              ? file_in(job_.path, answer)
                              : job_.keep(name + ".ans", main_answer(plain(own.test.input)).text());
        return own;
    }

    std::vector<PolygonTest> read_tests() {
        const auto listed = set_.child("tests").children("test");
        const std::vector<pugi::xml_node> nodes(listed.begin(), listed.end());
        const auto count = static_cast<double>(nodes.size());
        polygon_number(set_.child_value("test-count"), "test-count", count, count, count);
        std::vector<PolygonTest> tests(nodes.size());
        parallel_for(nodes.size(), job_.engine.options.jobs,
                     [&](size_t i) { tests[i] = read_test(nodes[i], i + 1); });
        return tests;
    }

    // A program gets files as bytes, and a package from Windows has CRLF.
    void move_to_files(problem::Test& test) const {
        if (!input_file_.empty()) {
            test.files[input_file_] = job_.keep(test.name + ".file", plain(test.input).text());
            test.input.clear();
        }
        if (!output_file_.empty()) {
            test.expected_files[output_file_] =
                job_.keep(test.name + ".expected", plain(test.answer).text());
            test.answer.clear();
            test.judges_output = false;
        }
    }

    const ImportJob& job_;
    pugi::xml_node root_;
    pugi::xml_node judging_;
    pugi::xml_node set_;
    std::string input_file_;
    std::string output_file_;
    Problem problem_;
    engine::Tools tools_;
    Memo<std::string, compile::Program> generators_;
};

}  // namespace

Problems read_polygon(const ImportJob& job) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed =
            document.load_file(file_in(job.path, "problem.xml").c_str());
        !parsed) {
        throw UserError(say("import.bad_xml", "problem.xml", parsed.description()));
    }
    const pugi::xml_node root = document.child("problem");
    if (!root.child("judging").find_child_by_attribute("testset", "name", "tests")) {
        throw UserError(say("polygon.no_testset"));
    }
    return {PolygonReader(job, root).read()};
}

}  // namespace judge::exchange
