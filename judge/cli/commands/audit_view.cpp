#include "cli/commands/audit_view.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/terminal/table.hpp"
#include "report/wording.hpp"

namespace judge {
namespace {

// With these, a grid fits in 80 columns.
constexpr size_t kGridColumns = 12;
constexpr size_t kGridNameWidth = 38;
constexpr size_t kCodeWidth = 70;
constexpr size_t kInputLinesShown = 12;
// A limit should be at least this far from the solutions on either side.
constexpr double kSafeRatio = 2;

using Audited = std::vector<const AuditedSolution*>;

std::string audit_heading(const Display& display, const Text& text) {
    return "\n" + display.paragraph(text, 0, Style::kBold);
}

std::string short_name_of(const AuditedSolution& audited, const Problem& problem) {
    const std::string folder = "solutions/" + problem.id + "/";
    const std::string& name = audited.solution.name;
    return name.starts_with(folder) ? name.substr(folder.size()) : name;
}

Cell mark_of(Verdict verdict) {
    if (verdict == Verdict::kAC || verdict == Verdict::kSkip) {
        return {verdict == Verdict::kAC ? "." : "?", Style::kDim};
    }
    return {code_of(verdict).substr(0, 1), style_of(verdict)};
}

std::string render_grid(const Display& display, const Problem& problem, const Audited& faulty,
                        size_t from) {
    const size_t to = std::min(faulty.size(), from + kGridColumns);
    std::vector<Table::Column> columns(1);
    for (size_t at = from; at < to; ++at) {
        columns.push_back({Text(at + 1), Align::kRight});
    }
    Table grid(columns);
    const size_t name_width = kGridNameWidth - (from == 0 ? 0 : kGridColumns);
    for (size_t test = 0; test < problem.tests.size(); ++test) {
        std::vector<Cell> row{{cut_to_width(printable_line(problem.tests[test].name), name_width)}};
        for (size_t at = from; at < to; ++at) {
            row.push_back(mark_of(faulty[at]->verdicts[test]));
        }
        grid.add(std::move(row));
    }
    return grid.render(display, 2) + "\n";
}

Cell catchers_of(const AuditedSolution& audited, const Problem& problem) {
    const std::vector<size_t> tests = audited.caught_by();
    if (tests.empty()) {
        return {say("audit.caught_by_none"), Style::kBad};
    }
    if (tests.size() == 1) {
        return {say("audit.caught_by_one", problem.tests[tests.front()].name), Style::kWarning};
    }
    return {say("audit.caught_by_many", tests.size())};
}

std::string render_coverage(const Display& display, const Audit& audit) {
    const Problem& problem = audit.problem;
    Audited faulty;
    Table key({{.align = Align::kRight}, {}, {}});
    std::string remarks;
    for (const AuditedSolution& audited : audit.solutions) {
        const std::string name = short_name_of(audited, problem);
        if (audited.verdicts.empty()) {
            remarks += display.paragraph(say("audit.not_run", name, audited.note), 2,
                                         audited.skipped ? Style::kWarning : Style::kBad);
        } else if (audited.is_faulty()) {
            faulty.push_back(&audited);
            key.add({{Text(faulty.size())}, {name}, catchers_of(audited, problem)});
        } else if (!audited.is_as_declared()) {
            const std::string& test = problem.tests[audited.caught_by().front()].name;
            remarks += display.paragraph(say("audit.accepted_fails", name, test), 2, Style::kBad);
        }
    }
    std::string text = display.paragraph(say("audit.coverage"), 0, Style::kBold);
    for (size_t from = 0; from < faulty.size(); from += kGridColumns) {
        text += render_grid(display, problem, faulty, from);
    }
    text += faulty.empty() ? display.paragraph(say("audit.no_faulty"), 2)
                           : display.paragraph(say("audit.marks"), 2, Style::kDim) + "\n";
    return text + key.render(display, 2) + remarks;
}

std::string render_room(const Display& display, const Audit& audit) {
    Table table(
        {{}, {say("audit.slowest"), Align::kRight}, {say("audit.of_limit"), Align::kRight}});
    std::string warnings;
    for (const AuditedSolution& audited : audit.solutions) {
        const bool is_slow = audited.solution.expected.verdict == Verdict::kTLE;
        if (audited.verdicts.empty() || (audited.is_faulty() && !is_slow)) {
            continue;
        }
        const double share = to_seconds(audited.slowest) / to_seconds(audited.limit);
        const std::string over = audited.out_of_reach ? "> " : "";
        const std::string name = short_name_of(audited, audit.problem);
        table.add({{name},
                   {over + format_run_time(audited.slowest)},
                   {fmt::format("{}{:.0f}%", over, 100 * share)}});
        if (is_slow ? share < kSafeRatio : share > 1 / kSafeRatio) {
            const std::string& test = audit.problem.tests[audited.slowest_test].name;
            warnings += display.paragraph(
                say(is_slow ? "audit.barely_slow" : "audit.barely_fast", name, test), 2,
                Style::kWarning);
        }
    }
    return audit_heading(display, say("audit.room", format_seconds(audit.problem.limits.time))) +
           table.render(display, 2) + warnings;
}

std::string render_mutant(const Display& display, const Audit& audit, const Mutant& mutant) {
    const Mutation& mutation = mutant.mutation;
    const bool is_statement = mutation.kind == "statement";
    const Text change = is_statement || mutation.to.empty()
                            ? say("audit.dropped", mutation.from)
                            : say("audit.changed", mutation.from, mutation.to);
    Text line = say("audit.place", mutation.line, change);
    if (audit.mutants.front().file != audit.mutants.back().file) {
        line = mutant.file + ", " + line;
    }
    if (mutant.counterexample) {
        line = line + " (" + code_of(mutant.verdict) + ")";
    } else if (mutant.search_cut_short) {
        line = line + say("audit.cut_short");
    }
    const std::string code = cut_to_width(printable_line(mutant.changed_line), kCodeWidth);
    return display.paragraph(line, 2) +
           (is_statement ? "" : display.paragraph(code, 6, Style::kDim));
}

std::string render_proposal(const Display& display, const Audit& audit, const Proposal& proposal) {
    const std::optional<AddedTest>& added = proposal.added;
    std::string text =
        audit_heading(display, added ? say("audit.added", added->slot.name) : say("audit.missed"));
    for (const size_t mutant : proposal.mutants) {
        text += render_mutant(display, audit, audit.mutants[mutant]);
    }
    text += display.paragraph(say("audit.input", format_size(proposal.input.size())), 2);
    const Text shown = first_lines(proposal.input.text(), kInputLinesShown);
    for (const std::string_view line : split_lines(shown.in(display.locale))) {
        text += display.paragraph(cut_to_width(line, kCodeWidth), 6, Style::kAccent);
    }
    for (const Encounter& encounter : added ? added->encounters : std::vector<Encounter>()) {
        if (encounter.surprising) {
            text += display.paragraph(
                say("author.surprise", encounter.solution.name, added->slot.group), 2,
                Style::kWarning);
        }
    }
    return text;
}

std::string render_mutants(const Display& display, const Audit& audit) {
    using enum Mutant::Fate;
    std::string text = audit_heading(display, say("audit.mutants"));
    if (audit.mutants.empty()) {
        return text + display.paragraph(say("audit.no_mutants"), 2, Style::kWarning);
    }
    text += display.paragraph(
        say("audit.counts", audit.mutants.size(), audit.count(kCaught), audit.count(kNotCompiling),
            audit.count(kSameProgram), audit.count(kSurvived)),
        2);
    std::string unexplained;
    for (const Mutant& mutant : audit.mutants) {
        if (mutant.fate == kSurvived && !mutant.counterexample) {
            unexplained += render_mutant(display, audit, mutant);
        }
    }
    if (!unexplained.empty()) {
        text += audit_heading(display,
                              say(audit.problem.is_lab ? "audit.lab_survivors"
                                  : audit.problem.generator || !audit.problem.input_format.empty()
                                      ? "audit.equivalent"
                                      : "audit.no_generator"));
        text += unexplained;
    }
    for (const Proposal& proposal : audit.proposals) {
        text += render_proposal(display, audit, proposal);
    }
    return text;
}

Text conclusion_of(const Audit& audit) {
    if (!audit.proposals.empty() && !audit.proposals.front().added) {
        return say("audit.weak", audit.proposals.size(), audit.problem.id);
    }
    return say(audit.ok() ? "audit.strong" : "audit.undeclared");
}

}  // namespace

std::string render_audit(const Display& display, const Audit& audit) {
    return render_coverage(display, audit) + render_room(display, audit) +
           render_mutants(display, audit) + "\n" +
           display.paragraph(conclusion_of(audit), 0, audit.ok() ? Style::kGood : Style::kBad);
}

}  // namespace judge
