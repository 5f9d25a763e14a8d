#include "cli/commands/audit_view.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/terminal/table.hpp"
#include "report/wording.hpp"

namespace judge::cli {
namespace {

// With these, a grid fits in 80 columns.
constexpr size_t kGridColumns = 12;
constexpr size_t kGridNameWidth = 38;
constexpr size_t kCodeWidth = 70;
constexpr size_t kInputLinesShown = 12;
using Audited = std::vector<const author::AuditedSolution*>;

std::string audit_heading(const report::Display& display, const Text& text) {
    return "\n" + display.paragraph(text, 0, report::Style::kBold);
}

std::string short_name_of(const author::AuditedSolution& audited, const Problem& problem) {
    const std::string folder = "solutions/" + problem.id + "/";
    const std::string& name = audited.solution.name;
    return name.starts_with(folder) ? name.substr(folder.size()) : name;
}

report::Cell mark_of(Verdict verdict) {
    if (verdict == Verdict::kAC || verdict == Verdict::kSkip) {
        return {verdict == Verdict::kAC ? "." : "?", report::Style::kDim};
    }
    return {problem::code_of(verdict).substr(0, 1), report::style_of(verdict)};
}

std::string render_grid(const report::Display& display, const Problem& problem,
                        const Audited& faulty, size_t from) {
    const size_t to = std::min(faulty.size(), from + kGridColumns);
    std::vector<report::Table::Column> columns(1);
    for (size_t at = from; at < to; ++at) {
        columns.push_back({Text(at + 1), report::Align::kRight});
    }
    report::Table grid(columns);
    const size_t name_width = kGridNameWidth - (from == 0 ? 0 : kGridColumns);
    for (size_t test = 0; test < problem.tests.size(); ++test) {
        std::vector<report::Cell> row{
            {cut_to_width(printable_line(problem.tests[test].name), name_width)}};
        for (size_t at = from; at < to; ++at) {
            row.push_back(mark_of(faulty[at]->verdicts[test]));
        }
        grid.add(std::move(row));
    }
    return grid.render(display, 2) + "\n";
}

report::Cell catchers_of(const author::AuditedSolution& audited, const Problem& problem) {
    const std::vector<size_t> tests = audited.caught_by();
    if (tests.empty()) {
        return {say("audit.caught_by_none"), report::Style::kBad};
    }
    if (tests.size() == 1) {
        return {say("audit.caught_by_one", problem.tests[tests.front()].name),
                report::Style::kWarning};
    }
    return {say("audit.caught_by_many", tests.size())};
}

std::string render_coverage(const report::Display& display, const author::Audit& audit) {
    const Problem& problem = audit.problem;
    Audited faulty;
    report::Table key({{.align = report::Align::kRight}, {}, {}});
    std::string remarks;
    for (const author::AuditedSolution& audited : audit.solutions) {
        const std::string name = short_name_of(audited, problem);
        if (audited.verdicts.empty()) {
            remarks +=
                display.paragraph(say("audit.not_run", name, audited.note), 2,
                                  audited.skipped ? report::Style::kWarning : report::Style::kBad);
        } else if (audited.is_faulty()) {
            faulty.push_back(&audited);
            key.add({{Text(faulty.size())}, {name}, catchers_of(audited, problem)});
        } else if (!audited.is_as_declared()) {
            const std::string& test = problem.tests[audited.caught_by().front()].name;
            remarks +=
                display.paragraph(say("audit.accepted_fails", name, test), 2, report::Style::kBad);
        }
    }
    std::string text = display.paragraph(say("audit.coverage"), 0, report::Style::kBold);
    for (size_t from = 0; from < faulty.size(); from += kGridColumns) {
        text += render_grid(display, problem, faulty, from);
    }
    text += faulty.empty() ? display.paragraph(say("audit.no_faulty"), 2)
                           : display.paragraph(say("audit.marks"), 2, report::Style::kDim) + "\n";
    return text + key.render(display, 2) + remarks;
}

std::string render_room(const report::Display& display, const author::Audit& audit) {
    report::Table table({{},
                         {say("audit.slowest"), report::Align::kRight},
                         {say("audit.of_limit"), report::Align::kRight}});
    std::string warnings;
    for (const author::AuditedSolution& audited : audit.solutions) {
        const bool is_slow = audited.solution.expected.verdict == Verdict::kTLE;
        if (audited.verdicts.empty() || (audited.is_faulty() && !is_slow)) {
            continue;
        }
        const double share = to_seconds(audited.slowest) / to_seconds(audited.limit);
        const std::string over = audited.out_of_reach ? "> " : "";
        const std::string name = short_name_of(audited, audit.problem);
        table.add({{name},
                   {over + report::format_run_time(audited.slowest)},
                   {fmt::format("{}{:.0f}%", over, 100 * share)}});
        if (const Text warning = audited.time_warning(name, audit.problem); !warning.empty()) {
            warnings += display.paragraph(warning, 2, report::Style::kWarning);
        }
    }
    return audit_heading(display, say("audit.room", format_seconds(audit.problem.limits.time))) +
           table.render(display, 2) + warnings;
}

std::string render_mutant(const report::Display& display, const author::Audit& audit,
                          const author::Mutant& mutant) {
    const bool is_statement = mutant.drops_statement();
    Text line = mutant.in_words();
    if (audit.mutants.front().file != audit.mutants.back().file) {
        line = mutant.file + ", " + line;
    }
    if (mutant.counterexample) {
        line = line + " (" + problem::code_of(mutant.verdict) + ")";
    } else if (mutant.search_cut_short) {
        line = line + say("audit.cut_short");
    }
    const std::string code = cut_to_width(printable_line(mutant.changed_line), kCodeWidth);
    return display.paragraph(line, 2) +
           (is_statement ? "" : display.paragraph(code, 6, report::Style::kDim));
}

std::string render_proposal(const report::Display& display, const author::Audit& audit,
                            const author::Proposal& proposal) {
    const std::optional<author::AddedTest>& added = proposal.added;
    std::string text =
        audit_heading(display, added ? say("audit.added", added->slot.name) : say("audit.missed"));
    for (const size_t mutant : proposal.mutants) {
        text += render_mutant(display, audit, audit.mutants[mutant]);
    }
    text += display.paragraph(say("audit.input", format_size(proposal.input.size())), 2);
    const Text shown = report::first_lines(proposal.input.text(), kInputLinesShown);
    for (const std::string_view line : split_lines(shown.in(display.locale))) {
        text += display.paragraph(cut_to_width(line, kCodeWidth), 6, report::Style::kAccent);
    }
    for (const author::Encounter& encounter :
         added ? added->encounters : std::vector<author::Encounter>()) {
        if (encounter.surprising) {
            text += display.paragraph(
                say("author.surprise", encounter.solution.name, added->slot.group), 2,
                report::Style::kWarning);
        }
    }
    return text;
}

std::string render_mutants(const report::Display& display, const author::Audit& audit) {
    using enum author::Mutant::Fate;
    std::string text = audit_heading(display, say("audit.mutants"));
    if (audit.mutants.empty()) {
        return text + display.paragraph(say("audit.no_mutants"), 2, report::Style::kWarning);
    }
    text += display.paragraph(
        say("audit.counts", audit.mutants.size(), audit.count(kCaught), audit.count(kNotCompiling),
            audit.count(kSameProgram), audit.count(kSurvived)),
        2);
    std::string unexplained;
    for (const author::Mutant& mutant : audit.mutants) {
        if (mutant.fate == kSurvived && !mutant.counterexample) {
            unexplained += render_mutant(display, audit, mutant);
        }
    }
    if (!unexplained.empty()) {
        text += audit_heading(display,
                              say(!audit.problem.harness->takes_input ? "audit.lab_survivors"
                                  : audit.problem.has_commands()      ? "audit.command_survivors"
                                  : audit.problem.generator || !audit.problem.input_format.empty()
                                      ? "audit.equivalent"
                                      : "audit.no_generator"));
        text += unexplained;
    }
    for (const author::Proposal& proposal : audit.proposals) {
        text += render_proposal(display, audit, proposal);
    }
    return text;
}

Text conclusion_of(const author::Audit& audit) {
    if (!audit.proposals.empty() && !audit.proposals.front().added) {
        return say("audit.weak", audit.proposals.size(), audit.problem.id);
    }
    // Nothing can tell whether a lab's survivors are wrong.
    if (const size_t survivors = audit.count(author::Mutant::Fate::kSurvived);
        audit.ok() && survivors != 0 && !audit.problem.harness->takes_input) {
        return say("lab_audit.look", survivors);
    }
    return say(audit.ok() ? "audit.strong" : "audit.undeclared");
}

}  // namespace

std::string render_audit(const report::Display& display, const author::Audit& audit) {
    return render_coverage(display, audit) + render_room(display, audit) +
           render_mutants(display, audit) + "\n" +
           display.paragraph(conclusion_of(audit), 0,
                             audit.ok() ? report::Style::kGood : report::Style::kBad);
}

}  // namespace judge::cli
