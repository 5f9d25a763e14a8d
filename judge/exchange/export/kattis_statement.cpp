#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.hpp"
#include "exchange/export/kattis_parts.hpp"
#include "report/html/html.hpp"
#include "report/html/statement_html.hpp"
#include "report/markdown/markdown.hpp"
#include "report/statement.hpp"

namespace judge::exchange {
namespace {

// Kattis prints the title, the limits and the samples itself. A heading goes with all it held.
std::string bare_statement(const Problem& problem, Locale locale) {
    if (!problem.statements.contains(locale)) {
        return problem.title.in(locale);
    }
    const std::string markdown = read_text_file(problem.statements.at(locale).file, kMiB);
    std::vector<std::string_view> kept;
    bool follows_gap = false;
    const auto close_gap = [&] {
        const auto last = std::find_if(kept.rbegin(), kept.rend(),
                                       [](std::string_view line) { return !trim(line).empty(); });
        if (follows_gap && last != kept.rend() && last->starts_with('#')) {
            kept.erase(std::prev(last.base()), kept.end());
        }
    };
    for (const std::string_view line : split_lines(trim(markdown))) {
        if (trim(line) == "{{limits}}" || trim(line) == "{{rules}}" ||
            trim(line) == "{{samples}}") {
            follows_gap = true;
        } else if (!(follows_gap && trim(line).empty()) &&
                   !(kept.empty() && line.starts_with("# "))) {
            if (line.starts_with('#')) {
                close_gap();
            }
            follows_gap = false;
            kept.push_back(line);
        }
    }
    close_gap();
    return std::string(trim(fmt::to_string(fmt::join(kept, "\n"))));
}

std::string tex_statement(const std::string& title, const std::string& markdown) {
    std::string plain_title;  // in which nothing is markup
    for (const char c : title) {
        plain_title += contains("\\`*_[]<>#&!+-.)~", std::string_view(&c, 1)) ? "\\" : "";
        plain_title += c;
    }
    std::string body = report::markdown_tex(markdown);
    // Kattis numbers no section, and a table must not float away from its text.
    for (const auto& [from, to] : {std::pair{"\\section{", "\\section*{"},
                                   {"\\subsection{", "\\section*{"},
                                   {"\\subsubsection{", "\\subsection*{"},
                                   {"\\begin{table}", "\\begin{center}"},
                                   {"\\end{table}", "\\end{center}"}}) {
        body = replace_all(body, from, to);
    }
    return fmt::format("\\problemname{{{}}}\n\n{}", trim(report::markdown_tex(plain_title)), body);
}

// DOMjudge shows one file, so the languages follow each other in it.
std::string html_statement(const Problem& problem, const Languages& languages) {
    std::string body;
    for (const Locale locale : statement_locales(problem)) {
        body += fmt::format("<section lang=\"{}\">\n{}</section>\n", code_of(locale),
                            report::statement_as_html(
                                problem, report::statement_markdown(problem, languages, locale)));
    }
    return report::render_page({.title = problem.title, .body = body},
                               statement_locales(problem).front());
}

void add_starters(const OutgoingPackage& package) {
    for (const fs::path& file : package.problem().starters) {
        if (const Language* language = package.revision.engine().languages.of_file(file)) {
            const std::string code = language->id == "python" ? "python3" : language->id;
            const std::string folder =
                package.dialect == Dialect::k2025 ? "templates/" + legal_name(code) + "/" : "";
            package.add_text("attachments/" + folder + "starter" + language->extensions.front(),
                             read_text_file(file, compile::kMaxSourceSize));
        }
    }
}

}  // namespace

std::vector<Locale> statement_locales(const Problem& problem) {
    std::vector<Locale> locales;
    for (const auto& [locale, statement] : problem.statements) {
        locales.push_back(locale);
    }
    return locales.empty() ? std::vector{Locale::kEnglish} : locales;
}

void add_package_statements(OutgoingPackage& package) {
    const Problem& problem = package.problem();
    bool has_pictures = false;
    for (const Locale locale : statement_locales(problem)) {
        const std::string markdown = bare_statement(problem, locale);
        has_pictures |= contains(markdown, "![");
        // 2025-09 allows Markdown too, but BAPCtools reads only TeX.
        if (package.dialect != Dialect::kDomjudge) {
            const char* folder =
                package.dialect == Dialect::k2025 ? "statement" : "problem_statement";
            package.add_text(fmt::format("{}/problem.{}.tex", folder, code_of(locale)),
                             tex_statement(problem.title.in(locale), markdown));
        }
    }
    if (package.dialect == Dialect::kDomjudge) {
        package.add_text("problem.html",
                         html_statement(problem, package.revision.engine().languages));
    }
    if (has_pictures && package.dialect != Dialect::kDomjudge) {
        package.notes.push_back(say("kattis.pictures"));
    }
    add_starters(package);
}

}  // namespace judge::exchange
