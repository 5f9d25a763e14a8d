#include "cli/commands/grade_gradebook.hpp"

#include <algorithm>

#include "base/abridge.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"

namespace judge::cli {
namespace {

void print_names(report::Terminal& terminal, const char* heading,
                 const std::vector<std::string>& names) {
    if (!names.empty()) {
        terminal.print(say(heading, names.size()), report::Style::kWarning);
    }
    for (const std::string& name : names) {
        terminal.write("  " + terminal.display().words(abridged(name)) + "\n");
    }
}

}  // namespace

GradebookUpdate::GradebookUpdate(grade::Gradebook book, const std::string& file,
                                 const std::vector<grade::StudentWork>& submissions)
    : book_(std::move(book)), pairing_(grade::pair_students(book_, submissions)) {
    if (pairing_.not_in_sheet.size() < submissions.size()) {
        return;
    }
    const std::string& first = pairing_.not_in_sheet.at(0);
    const bool is_moodle = book_.layout == grade::Layout::kMoodle &&
                           submissions.front().student.layout == grade::Layout::kMoodle;
    const Text cause = printable(first) != first ? "\n" + say("gradebook.unreadable_names")
                       : is_moodle               ? "\n" + say("gradebook.moodle_folders")
                                                 : Text();
    throw UserError(say("gradebook.nobody", file, first) + cause);
}

void GradebookUpdate::print_plan(report::Terminal& terminal) const {
    terminal.print(say("gradebook.paired", book_.heading, pairing_.not_in_sheet.size(),
                       pairing_.without_submission.size()));
    const auto has_mark = [&](const auto& row) { return !book_.cell(row, book_.column).empty(); };
    if (book_.is_column_assumed && std::ranges::any_of(book_.rows, has_mark)) {
        terminal.print(say("gradebook.assumed", book_.heading), report::Style::kWarning);
    }
}

const Csv& GradebookUpdate::fill(std::span<const grade::ResultSummary> marks, double max_score) {
    filled_ = grade::fill_gradebook(book_, pairing_, marks, max_score);
    return filled_.csv;
}

Text GradebookUpdate::advice_on_overwriting() const {
    return filled_.overwritten.empty() ? Text() : say("gradebook.overwritten_advice");
}

void GradebookUpdate::print(report::Terminal& terminal) const {
    const bool is_scaled = book_.rows.at(0).points_possible > 0;
    terminal.print(say(is_scaled ? "gradebook.scaled" : "gradebook.unscaled", book_.heading));
    if (book_.layout == grade::Layout::kMoodle) {
        terminal.print(say("gradebook.moodle_again"));
    }
    print_names(terminal, "gradebook.not_in_sheet", pairing_.not_in_sheet);
    print_names(terminal, "gradebook.without_submission", pairing_.without_submission);
    print_names(terminal, "gradebook.excused", pairing_.excused);
    print_names(terminal, "gradebook.overwritten", filled_.overwritten_in_words());
    if (!filled_.overwritten.empty()) {
        terminal.print(advice_on_overwriting(), report::Style::kWarning);
    }
}

Json GradebookUpdate::json(Locale locale) const {
    Json overwritten = Json::array();
    for (const auto& [student, before, after] : filled_.overwritten) {
        overwritten.push_back({{"student", student}, {"before", before}, {"after", after}});
    }
    return {{"column", book_.heading},
            {"not_in_sheet", pairing_.not_in_sheet},
            {"without_submission", pairing_.without_submission},
            {"excused", pairing_.excused},
            {"column_assumed", book_.is_column_assumed},
            {"overwritten", overwritten},
            {"note", advice_on_overwriting().in(locale)}};
}

}  // namespace judge::cli
