// Moodle VPL's vpl_evaluate.cases: "case =", "input =" and "output =", whose values may run on.

#include <set>

#include "base/strings.hpp"
#include "exchange/import/readers.hpp"
#include "exchange/templates.hpp"
#include "intake/file_names.hpp"
#include "problem/course/test_pairs.hpp"

namespace judge::exchange {
namespace {

struct VplCase {
    std::string name;
    std::string input;
    std::string outputs;
};

}  // namespace

Problems read_vpl(const ImportJob& job) {
    const std::string folder = job.path.parent_path().filename();
    Problem problem =
        job.new_problem(job.path.stem() == "vpl_evaluate" ? folder : job.path.stem().string());
    std::vector<VplCase> cases;
    std::set<std::string> passed_over;
    std::string* open_value = nullptr;
    const std::string text = read_text_file(job.path, compile::kMaxProgramFileSize);
    for (const std::string_view line : split_lines(text)) {
        const size_t sign = line.find('=');
        const std::string key =
            sign == std::string_view::npos ? "" : intake::folded_name(line.substr(0, sign));
        const std::string value(line.substr(sign + 1));
        const auto is_among = [&](std::string_view keys) {
            return !key.empty() && contains(keys, " " + key + " ");
        };
        if (key == "case" || (cases.empty() && is_among(" input output "))) {
            cases.push_back({key == "case" ? value : ""});
            open_value = nullptr;
        }
        if (is_among(" input output ")) {
            open_value = key == "input" ? &cases.back().input : &cases.back().outputs;
            *open_value +=
                (key == "output" && !open_value->empty() ? "--- or ---\n" : "") + value + "\n";
        } else if (is_among(" gradereduction failmessage passmessage timelimit ")) {
            passed_over.emplace(trim(line.substr(0, sign)));
            open_value = nullptr;
        } else if (is_among(" variation programtorun programarguments expectedexitcode inputend "
                            "outputend multilineend ")) {
            problem.unsupported.push_back(say("import.needs", trim(line.substr(0, sign))));
        } else if (open_value != nullptr && key != "case") {
            open_value->append(line).append("\n");
        }
    }
    for (const auto& [name, input, outputs] : cases) {
        std::error_code no_path;
        if (const fs::path named(trim(input));
            named == named.filename() && fs::is_regular_file(problem.folder / named, no_path)) {
            problem.unsupported.push_back(
                say("import.needs", named.string()));  // runs get no files
        }
        const std::string stem = std::to_string(problem.tests.size() + 1) + "-" +
                                 problem::plain_test_name(name.substr(0, 30));
        add_imported_test(problem, {.name = "main", .points = 100, .scores_each = true}, stem,
                          job.keep(stem + ".in", input),
                          job.keep(stem + ".ans", std::string(trim(outputs)) + "\n"));
    }
    job.keep("checker.cpp", template_text("vpl-checker.cpp"));
    problem.checker = {job.scratch, {"checker.cpp"}};
    if (!passed_over.empty()) {
        problem.skipped.push_back(say(
            "import.keys_left", intake::list_of_names({passed_over.begin(), passed_over.end()})));
    }
    problem.skipped.push_back(say("import.default_limits"));
    return {problem};
}

}  // namespace judge::exchange
