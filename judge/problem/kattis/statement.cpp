#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::problem {
namespace {

// Reads TeX from left to right. Formulas stay as they are. Anything else that
// it does not know loses its backslash and its braces.
class TexReader {
public:
    explicit TexReader(std::string_view tex) : rest_(tex) {}

    std::string read() {
        while (!rest_.empty()) {
            const char c = take();
            if (c == '\\') {
                command();
            } else if (c == '%') {
                take_until("\n");
            } else if (c == '$') {
                const bool is_apart = rest_.starts_with('$');
                rest_.remove_prefix(is_apart ? 1 : 0);
                formula(is_apart ? "$$" : "$", is_apart);
            } else if (c == '{') {
                closers_.emplace_back();
            } else if (c == '}' && !closers_.empty()) {
                out_ += closers_.back();
                closers_.pop_back();
            } else {
                plain(c);
            }
        }
        return out_;
    }

private:
    char take() {
        const char c = rest_.front();
        rest_.remove_prefix(1);
        return c;
    }

    std::string take_until(std::string_view end) {
        const std::string_view taken = rest_.substr(0, rest_.find(end));
        rest_.remove_prefix(std::min(rest_.size(), taken.size() + end.size()));
        return std::string(taken);
    }

    std::string argument(char open = '{', std::string_view close = "}") {
        return rest_.starts_with(open) ? take_until(close).substr(1) : "";
    }

    void formula(std::string_view end, bool is_apart) {
        std::string tex = take_until(end);
        while (tex.ends_with('\\') && end == "$" && !rest_.empty()) {
            tex += "$" + take_until(end);
        }
        const char* mark = is_apart ? "$$" : "$";
        out_.append(mark).append(trim(replace_all(tex, "\n\n", "\n"))).append(mark);
    }

    void image(const std::string& name) {
        argument('[', "]");
        if (name == "illustration") {
            argument();  // its width
        }
        out_ += "\n\n![](<" + argument() + ">)\n\n";
        while (rest_.starts_with('{')) {
            skip_braces();
        }
    }

    void plain(char c) {
        const bool is_indent = (c == ' ' || c == '\t') && (out_.empty() || out_.ends_with('\n'));
        if ((c == '`' || c == '\'') && rest_.starts_with(c)) {
            take();
            out_ += '"';
        } else if (c == '\n' && out_.ends_with("\n\n")) {
            return;
        } else if (!is_indent) {
            out_ += c == '~' ? ' ' : c == '`' ? '\'' : c;
        }
    }

    void command() {
        std::string name;
        while (!rest_.empty() && std::isalpha(static_cast<unsigned char>(rest_.front())) != 0) {
            name += take();
        }
        if (!name.empty()) {
            rest_.remove_prefix(rest_.starts_with('*') ? 1 : 0);
            word(name);
        } else if (const char c = rest_.empty() ? ' ' : take(); c == '(' || c == '[') {
            formula(c == '(' ? "\\)" : "\\]", c == '[');
        } else if (c == '$') {
            out_ += "\\$";
        } else if (c != '!' && c != '-') {
            out_ += c == '\\' ? '\n' : c == ',' || c == ';' ? ' ' : c;
        }
    }

    void word(const std::string& name) {
        static const std::map<std::string, std::pair<std::string, std::string>> kWrappers{
            {"section", {"\n## ", "\n"}},
            {"subsection", {"\n### ", "\n"}},
            {"emph", {"*", "*"}},
            {"textit", {"*", "*"}},
            {"textbf", {"**", "**"}},
            {"texttt", {"`", "`"}},
            {"t", {"`", "`"}}};
        static const std::map<std::string, std::string> kSymbols{
            {"ldots", "…"},    {"dots", "…"}, {"item", "\n-"}, {"hline", ""}, {"noindent", ""},
            {"centering", ""}, {"tt", ""},    {"bf", ""},      {"em", ""}};
        if (name == "begin" || name == "end") {
            environment(argument(), name == "begin");
        } else if (name == "illustration" || name == "includegraphics") {
            image(name);
        } else if (name == "problemname" || name == "label" || name == "vspace") {
            argument('[', "]");
            while (rest_.starts_with('{')) {
                skip_braces();
            }
        } else if (kWrappers.contains(name) && rest_.starts_with('{')) {
            take();
            out_ += kWrappers.at(name).first;
            closers_.push_back(kWrappers.at(name).second);
        } else if (kSymbols.contains(name)) {
            out_ += kSymbols.at(name);
        } else if (!rest_.starts_with('{')) {
            out_ += name;
        }
    }

    void skip_braces() {
        int depth = 0;
        for (bool is_open = true; is_open && !rest_.empty(); is_open = depth > 0) {
            const char c = take();
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
        }
    }

    void environment(const std::string& name, bool begins) {
        argument('[', "]");
        if (begins && name == "verbatim") {
            out_ += "\n```" + take_until("\\end{verbatim}") + "```";
        } else if (const std::string kind = name.substr(0, name.find('*'));
                   begins &&
                   contains(" equation displaymath align gather eqnarray ", " " + kind + " ")) {
            const std::string tex(trim(take_until("\\end{" + name + "}")));
            out_ += "\n\n$$\\begin{aligned}" + tex + "\\end{aligned}$$\n";
        } else if (begins && name == "tabular") {
            skip_braces();
        }
        plain('\n');
    }

    std::string_view rest_;
    std::string out_;
    std::vector<std::string> closers_;  // of the braces that are open
};

std::string problem_name_in(std::string_view tex) {
    constexpr std::string_view kCommand = "\\problemname{";
    const size_t at = tex.find(kCommand);
    const std::string_view line =
        at == std::string_view::npos ? "" : tex.substr(at, tex.find('\n', at) - at);
    return line.empty() ? ""
                        : tex_to_markdown(line.substr(0, line.rfind('}')).substr(kCommand.size()));
}

// Empty for a file that is no statement.
std::string statement_body(const PackageFolder& folder, const fs::path& file) {
    const fs::path format = file.extension();
    if (format == ".tex") {
        return tex_to_markdown(folder.text(file));
    }
    if (format == ".md" || format == ".txt") {
        return replace_all(replace_all(folder.text(file), "{{nextsample}}", ""),
                           "{{remainingsamples}}", "");
    }
    return "";
}

// The best for the locale first: its own language, then English, and Markdown before TeX.
std::vector<fs::path> statement_files(const fs::path& root, Locale locale) {
    std::vector<fs::path> files;
    for (const fs::path& folder : {root / "statement", root / "problem_statement", root}) {
        for (const fs::directory_entry& entry : list_package_folder(folder)) {
            const std::set<fs::path> formats{".md", ".tex", ".txt", ".pdf", ".html"};
            if (entry.path().filename().string().starts_with("problem.") &&
                formats.contains(entry.path().extension())) {
                files.push_back(entry);
            }
        }
    }
    std::ranges::stable_sort(files, {}, [&](const fs::path& file) {
        const std::string tag = file.stem().extension().string();
        return std::tuple(
            file.extension() == ".pdf" || file.extension() == ".html",
            !(tag.empty() ? ".en" : tag).starts_with("." + std::string(code_of(locale))),
            !tag.empty() && !tag.starts_with(".en"));
    });
    return files;
}

}  // namespace

std::string tex_to_markdown(std::string_view tex) {
    return std::string(trim(TexReader(tex).read()));
}

void read_package_statements(const PackageFolder& folder, Problem& problem) {
    const bool has_title = !problem.title.empty();
    for (const Locale locale : kLocales) {
        const std::vector<fs::path> files = statement_files(folder.root(), locale);
        std::string title = problem.id;
        if (!files.empty()) {
            std::string body;
            try {
                body = statement_body(folder, files.front());
                const std::string named =
                    body.empty() ? "" : problem_name_in(folder.text(files[0]));
                title = named.empty() ? title : named;
            } catch (const UserError& error) {  // it harms no verdict
                body = error.text().in(locale);
            }
            problem.statements[locale].body =
                body.empty() ? say("package.see_file", folder.name_of(files[0])).in(locale) : body;
        }
        if (!has_title) {
            problem.title.set(locale, title);
        }
    }
    for (const fs::directory_entry& language :
         list_package_folder(folder.root() / "attachments" / "templates")) {
        if (language.is_directory()) {
            std::ranges::copy(list_package_folder(language), std::back_inserter(problem.starters));
        }
    }
}

}  // namespace judge::problem
