#include "report/terminal/suspect_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::report {
namespace {

constexpr size_t kContextLines = 5;
constexpr size_t kLongestCode = 200;

// A lone file may have been judged under another name than it is shown by.
const intake::ShownFile* file_called(const std::string& name,
                                     std::span<const intake::ShownFile> files) {
    if (files.size() == 1) {
        return files.data();
    }
    const auto found = std::ranges::find(files, name, &intake::ShownFile::name);
    return found == files.end() ? nullptr : &*found;
}

// So that deeply nested code still fits a narrow screen.
void remove_shared_indent(std::vector<Excerpt::Line>& lines) {
    size_t shared = std::string::npos;
    for (Excerpt::Line& line : lines) {
        line.before = replace_all(line.before, "\t", "    ");
        shared = std::min(shared, line.before.find_first_not_of(' '));
    }
    for (Excerpt::Line& line : lines) {
        line.before.erase(0, shared);
    }
}

Excerpt context_of(const explain::Suspect& suspect, const intake::ShownFile* file) {
    if (suspect.line == 0) {
        return {};
    }
    std::vector<Excerpt::Line> lines;
    if (file != nullptr) {
        lines = source_excerpt(file->text, suspect.line, kContextLines).lines;
    }
    if (std::ranges::none_of(lines, &Excerpt::Line::marked)) {
        lines = {{suspect.line, true, suspect.source_line}};
    }
    remove_shared_indent(lines);
    return {.lines = std::move(lines)};
}

Text suspect_title(const explain::Suspect& suspect, bool is_first) {
    if (suspect.line == 0) {
        return say("why.crash");
    }
    return say(suspect.kind == FaultKind::kCrash  ? "why.crash_at"
               : suspect.kind == FaultKind::kSlow ? "why.slow_at"
               : is_first                         ? "why.suspect_at"
                                                  : "why.next_suspect_at",
               suspect.file, suspect.line);
}

// A crash may have no line, or come from a judge that knew no suspects.
std::vector<explain::Suspect> suspects_and_crash(const Result& result,
                                                 const Explanation& explanation) {
    std::vector<explain::Suspect> all = explanation.suspects;
    const std::optional<explain::Crash>& crash = explanation.crash;
    if (crash && std::ranges::none_of(all, [&](const explain::Suspect& suspect) {
            return suspect.line == crash->line &&
                   (suspect.kind == FaultKind::kCrash ||
                    contains(suspect.message.english(), crash->message.english()));
        })) {
        all.push_back({crash->file.empty() ? result.source_name : crash->file, crash->line,
                       FaultKind::kCrash, crash->source_line, crash->message});
    }
    return all;
}

// The marked line is broken to fit, and its neighbours are cut.
std::string render_context(const Display& display, const Excerpt& context) {
    std::string rendered;
    for (const Excerpt::Line& line : context.lines) {
        const size_t digits = std::to_string(context.lines.back().number).size();
        const std::string code = printable_line(line.before);
        std::vector<std::string> pieces{cut_to_width(code, display.room_after(digits + 7))};
        if (line.marked && !code.empty()) {
            pieces = display.lines_of(cut_to_width(code, kLongestCode), digits + 7);
        }
        std::string mark = line.marked ? display.paint(Style::kBad, ">") : " ";
        std::string number = std::to_string(line.number);
        for (const std::string& piece : pieces) {
            const std::string margin = fmt::format("{:>{}} │", std::exchange(number, ""), digits);
            rendered += fmt::format("  {} {}{}{}\n", std::exchange(mark, " "),
                                    display.paint(Style::kDim, margin), piece.empty() ? "" : " ",
                                    display.paint(line.marked ? Style::kBold : Style::kDim, piece));
        }
    }
    return rendered;
}

}  // namespace

std::vector<MarkedLine> marked_lines(const Result& result, const Explanation& explanation,
                                     std::span<const intake::ShownFile> files) {
    std::vector<MarkedLine> marked;
    for (const explain::Suspect& suspect : suspects_and_crash(result, explanation)) {
        const intake::ShownFile* file = file_called(suspect.file, files);
        marked.push_back({.title = suspect_title(suspect, marked.empty()),
                          .message = suspect.message,
                          .edit = std::string(trim(suspect.edit)),
                          .file = file,
                          .line = suspect.line,
                          .context = context_of(suspect, file)});
    }
    return marked;
}

std::string render_marked_line(const Display& display, const MarkedLine& marked) {
    std::string rendered = display.paragraph(marked.title, 0, Style::kAccent) +
                           render_context(display, marked.context) +
                           display.paragraph(marked.message, 2);
    if (!marked.edit.empty()) {
        rendered += display.paragraph(say("why.edit"), 2, Style::kDim) +
                    display.paragraph(marked.edit, 4, Style::kGood);
    }
    return rendered;
}

}  // namespace judge::report
