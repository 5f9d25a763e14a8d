#include "base/strings.hpp"
#include "exchange/import/polygon_parts.hpp"
#include "exchange/import/readers.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::exchange {
namespace {

struct PolygonSection {
    const char* file;
    const char* command;  // of olymp.sty, in a whole statement
    const char* heading;
};

constexpr PolygonSection kPolygonSections[] = {{"input.tex", "\\InputFile", "Input"},
                                               {"output.tex", "\\OutputFile", "Output"},
                                               {"scoring.tex", "\\Scoring", "Scoring"},
                                               {"notes.tex", "\\Note", "Notes"}};

std::string tex_heading(const PolygonSection& section) {
    return std::string("\n\n\\section{") + section.heading + "}\n";
}

std::string tex_of_sections(const fs::path& folder) {
    std::string tex = read_text_file(file_in(folder, "legend.tex"), kMiB);
    for (const PolygonSection& section : kPolygonSections) {
        if (fs::exists(folder / section.file)) {
            tex += tex_heading(section) + read_text_file(file_in(folder, section.file), kMiB);
        }
    }
    return tex;
}

// Without the line of its title and limits, and without the samples, which the judge shows itself.
std::string tex_of_statement(const fs::path& file) {
    const std::string whole = read_text_file(file, kMiB);
    std::string tex;
    bool is_in_samples = false;
    for (const std::string_view line : split_lines(whole)) {
        const std::string_view words = trim(line);
        const auto* section = std::ranges::find_if(
            kPolygonSections, [&](const PolygonSection& own) { return words == own.command; });
        is_in_samples |= words.starts_with("\\begin{example");
        if (section != std::end(kPolygonSections)) {
            tex += tex_heading(*section);
        } else if (!is_in_samples && !words.starts_with("\\begin{problem}") &&
                   words != "\\Example" && words != "\\Examples") {
            tex.append(line) += '\n';
        }
        is_in_samples &= !contains(words, "\\end{example");
    }
    return tex;
}

}  // namespace

void read_polygon_statements(const fs::path& package, const pugi::xml_node& root,
                             Problem& problem) {
    std::map<Locale, pugi::xml_node> names;
    for (const pugi::xml_node name : root.child("names").children("name")) {
        const std::string_view language = name.attribute("language").value();
        const Locale locale = language == "chinese" ? Locale::kChinese : Locale::kEnglish;
        if (!names.contains(locale) || language == "english") {
            names[locale] = name;
        }
    }
    for (const auto& [locale, name] : names) {
        const bool is_first = locale == names.begin()->first;
        const std::string language = name.attribute("language").value();
        if (is_first) {
            problem.title = name.attribute("value").value();
        }
        problem.title.set(locale, name.attribute("value").value());
        const pugi::xml_node whole = root.child("statements").find_child([&](pugi::xml_node own) {
            return own.attribute("language").value() == language &&
                   std::string_view(own.attribute("type").value()) == "application/x-tex";
        });
        fs::path folder = package / "statement-sections" / problem::plain_test_name(language);
        try {
            std::string tex;
            if (fs::exists(folder / "legend.tex")) {
                folder = file_in(package, (folder / "legend.tex").string()).parent_path();
                tex = tex_of_sections(folder);
            } else {
                const fs::path file =
                    file_in(package, whole.attribute("path").as_string("problem.tex"));
                folder = file.parent_path();
                tex = tex_of_statement(file);
            }
            problem.folder = problem.statements.empty() ? folder : problem.folder;
            problem.statements[locale].body = problem::tex_to_markdown(tex);
        } catch (const UserError&) {
            problem.skipped.push_back(say("polygon.no_statement", language));
        }
    }
}

}  // namespace judge::exchange
