// Moodle VPL's cases as a problem out of 100, marked as by its default evaluator.

#include <fmt/format.h>

#include "base/strings.hpp"
#include "engine/tools.hpp"
#include "exchange/import/readers.hpp"
#include "exchange/import/vpl_cases.hpp"
#include "exchange/templates.hpp"
#include "intake/file_names.hpp"

namespace judge::exchange {
namespace {

constexpr double kVplPoints = 100;
constexpr size_t kLongestTerminalLine = 4095;
// A terminal acts on these, and the program does not get them: ^C, ^D, ^U and the like.
constexpr std::string_view kTerminalKeys = "\x03\x04\x11\x12\x13\x15\x16\x17\x1a\x1c\x7f";
constexpr std::string_view kVplOr = "--- or ---\n";

void require_carried(const VplCase& own) {
    const auto refuse_if = [&](bool applies, const char* reason) {
        if (applies) {
            throw UserError(say("vpl.case", own.line, say(reason)));
        }
    };
    refuse_if(own.outputs.empty() && !own.status, "vpl.no_output");
    refuse_if(!own.outputs.empty() && own.status, "vpl.output_or_status");
    refuse_if(!own.input.empty() && !own.input.ends_with('\n'), "vpl.open_line");
    refuse_if(own.input.find_first_of(kTerminalKeys) != std::string::npos ||
                  std::ranges::any_of(
                      split_lines(own.input),
                      [](std::string_view line) { return line.size() > kLongestTerminalLine; }),
              "vpl.terminal");
    for (const std::string& output : own.outputs) {
        refuse_if(contains(std::string(trim(output)) + "\n", kVplOr), "vpl.separator");
    }
}

// Blanks at the ends of an output count in none of the ways of comparing.
std::string answer_of(const VplCase& own) {
    std::string answer;
    for (const std::string& output : own.outputs) {
        answer.append(answer.empty() ? "" : kVplOr).append(trim(output)).append("\n");
    }
    return answer;
}

// What lies beside the cases, less documents and VPL's empty scripts.
problem::Files files_beside(const fs::path& cases) {
    problem::Files files;
    for (const fs::directory_entry& entry : list_folder(cases.parent_path())) {
        const std::string name = entry.path().filename();
        const std::string extension = to_lower(entry.path().extension().string());
        const bool is_unused = entry.is_regular_file() && name.starts_with("vpl_") &&
                               trim(open_file(entry, problem::kMaxTestFileSize).text()).empty();
        if (!is_unused && !intake::clutter_in(name) &&
            !contains(" .cases .md .pdf .html ", fmt::format(" {} ", extension))) {
            files[name] = entry;
        }
    }
    return files;
}

problem::Files files_named_by(const VplCase& own, const problem::Files& beside) {
    std::vector<std::string> words = split_words(own.input);
    for (const std::string_view line : split_lines(own.input)) {
        words.emplace_back(trim(line));
    }
    words.insert(words.end(), own.args.begin(), own.args.end());
    problem::Files named;
    for (const std::string& word : words) {
        const auto file = beside.find(word.starts_with("./") ? word.substr(2) : word);
        if (file != beside.end() && fs::is_regular_file(file->second)) {
            named[file->first] = file_in(file->second.parent_path(), file->first);
        }
    }
    return named;
}

// An activity's other files are its own scripts, code that is built with the student's, or data.
// Only Moodle knows which of them a program can see.
void require_all_named(problem::Files beside, const Problem& problem) {
    for (const problem::Test& test : problem.tests) {
        for (const auto& file : test.files) {
            beside.erase(file.first);
        }
    }
    if (!beside.empty()) {
        throw UserError(say("vpl.other_file", beside.begin()->first));
    }
}

// Each case that fails costs its reduction, or else an equal share.
void set_vpl_scoring(const std::vector<VplCase>& cases, Problem& problem) {
    const bool has_own =
        std::ranges::any_of(cases, [](const VplCase& own) { return own.reduction.has_value(); });
    problem.groups = {{.name = "main",
                       .points = kVplPoints,
                       .hidden = std::ranges::any_of(cases, &VplCase::has_fail_message),
                       .scores_each = true,
                       .deducts = has_own}};
    for (size_t i = 0; i < cases.size() && has_own; ++i) {
        problem.tests[i].weight =
            cases[i].reduction.value_or(kVplPoints / static_cast<double>(cases.size()));
    }
}

// The checker fails on a pattern that VPL would stop at.
void require_sound_patterns(const ImportJob& job, const std::vector<VplCase>& cases,
                            const Problem& problem) {
    engine::Tools tools(job.engine, problem);
    for (const VplCase& own : cases) {
        if (const std::string answer = answer_of(own); contains("\n" + answer, "\n/")) {
            tools.checker_key();  // a failure to build it is no fault of the case
            try {
                tools.check({Blob::of(""), Blob::of(answer), Blob::of("")});
            } catch (const JudgeError&) {
                throw UserError(say("vpl.case", own.line, say("vpl.bad_pattern")));
            }
        }
    }
}

}  // namespace

bool is_vpl_activity(const fs::path& path) {
    return to_lower(path.filename().string()) == "vpl_evaluate.cases";
}

Problems read_vpl(const ImportJob& job) {
    Problem problem = job.new_problem(job.stem);
    const std::vector<VplCase> cases =
        parse_vpl_cases(read_text_file(job.path, compile::kMaxProgramFileSize));
    const problem::Files beside = files_beside(job.path);
    for (const VplCase& own : cases) {
        require_carried(own);
        const std::string stem = std::to_string(problem.tests.size() + 1);
        problem.tests.push_back(
            {.name = "main/" + stem,
             .input = job.keep(stem + ".in", own.input),
             .answer = own.status ? fs::path() : job.keep(stem + ".ans", answer_of(own)),
             .args = own.args,
             .files = files_named_by(own, beside),
             .status = own.status,
             .judges_output = !own.status,
             .title = own.title});
    }
    if (is_vpl_activity(job.path)) {
        require_all_named(beside, problem);
    }
    set_vpl_scoring(cases, problem);
    problem.is_on_terminal = true;  // VPL reads a terminal
    job.keep("checker.cpp", template_text("vpl-checker.cpp"));
    problem.checker = {job.scratch, {"checker.cpp"}};
    require_sound_patterns(job, cases, problem);
    problem.skipped.push_back(say("import.default_limits"));
    if (std::ranges::any_of(cases,
                            [](const VplCase& own) { return split_lines(own.input).size() > 1; })) {
        problem.skipped.push_back(say("vpl.timing"));
    }
    return {problem};
}

}  // namespace judge::exchange
