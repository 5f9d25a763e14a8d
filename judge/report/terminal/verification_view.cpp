#include "report/terminal/verification_view.hpp"

#include "report/terminal/result_view.hpp"
#include "report/terminal/table.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

// In the order of SolutionCheck::Status.
Cell status_mark(engine::SolutionCheck::Status status) {
    const Cell marks[] = {
        {"✓", Style::kGood}, {"✗", Style::kBad}, {"-", Style::kDim}, {"!", Style::kWarning}};
    return marks[static_cast<size_t>(status)];
}

std::vector<Cell> solution_row(const engine::SolutionCheck& check) {
    const std::string folder = "solutions/" + check.problem + "/";
    const std::string& name = check.solution.name;
    const Result& result = check.result;
    const Cell mark = status_mark(check.status);
    std::vector<Cell> row{mark,
                          {name.starts_with(folder) ? name.substr(folder.size()) : name},
                          {check.solution.expected.codes()},
                          {problem::code_of(result.verdict), mark.style}};
    if (!result.tests.empty()) {
        row.push_back({format_points(result.score)});
        row.push_back({format_run_time(peak_of(result.tests).cpu)});
    }
    return row;
}

std::string render_problem(const Display& display, const engine::Verification& verification,
                           const engine::ProblemCheck& problem) {
    const std::string heading =
        display.words(problem.id, problem.faults.empty() ? Style::kAccent : Style::kBad) + "  " +
        display.words(say("all.tests_checked", problem.tests_checked), Style::kDim) + "\n";
    Table table({{},
                 {say("column.solution")},
                 {say("column.expected")},
                 {say("column.got")},
                 {say("column.score"), Align::kRight},
                 {say("column.time"), Align::kRight, /*optional=*/true}});
    bool has_rows = false;
    for (const engine::SolutionCheck& check : verification.solutions) {
        if (check.problem == problem.id) {
            table.add(solution_row(check));
            has_rows = true;
        }
    }
    return has_rows ? heading + table.render(display, 2) : heading;
}

std::string render_finding(const Display& display, const Finding& finding) {
    constexpr const char* kHeadings[] = {"finding.fault", "finding.surprise", "finding.skipped",
                                         "finding.warning"};
    return display.paragraph(say(kHeadings[static_cast<size_t>(finding.kind)], finding.subject), 0,
                             finding.is_failure() ? Style::kBad : Style::kWarning) +
           display.paragraph(finding.message, 2);
}

}  // namespace

std::string render_verification(const Display& display, const engine::Verification& verification,
                                const Tally& tally) {
    std::vector<std::string> pieces;
    for (const engine::ProblemCheck& problem : verification.problems) {
        pieces.push_back(render_problem(display, verification, problem));
    }
    for (const Finding& finding : tally.findings) {
        pieces.push_back(render_finding(display, finding));
    }
    const Text reuse =
        say(tally.reused == 0 ? "all.none_reused" : "all.reused", tally.reused, tally.results);
    pieces.push_back(
        (tally.results == 0 ? "" : display.paragraph(reuse, 0, Style::kDim)) +
        display.paragraph(conclusion_of(tally), 0, tally.ok() ? Style::kGood : Style::kBad));
    return join_pieces(pieces);
}

}  // namespace judge::report
