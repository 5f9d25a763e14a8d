#include "engine/rules/gcc_unit.hpp"

#include "base/strings.hpp"
#include "engine/pattern.hpp"
#include "syntax/lexer.hpp"
#include "syntax/outline.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view kMacroMark = "judge_macro_";

// Those flags of the language's own build that decide what a source means.
compile::Command flags_of_meaning(const Language& language, bool with_preprocessors) {
    compile::Command flags;
    bool takes_value = false;
    for (const std::string& word : language.compile) {
        const bool is_value = takes_value;
        takes_value = word == "-I" || word == "-idirafter" || word == "-isystem" ||
                      word == "-iquote" || word == "-include";
        const auto starts = [&](const char* start) { return word.starts_with(start); };
        const bool is_preprocessors =
            is_value || takes_value ||
            std::ranges::any_of(std::array{"-D", "-U", "-I", "-O", "-pthread"}, starts);
        if (is_preprocessors
                ? with_preprocessors
                : std::ranges::any_of(std::array{"-std=", "-fperm", "-fopenmp", "-m"}, starts)) {
            flags.push_back(word);
        }
    }
    return flags;
}

// As support/lab_build.sh sets up a unit: only the instructor's see the framework, whose usual
// headers are then empty, and every folder is searched.
void set_up_as_in_lab(const Source& source, const std::string& unit, sandbox::Request& request) {
    compile::Command& command = request.command;
    if (std::ranges::find(source.units, unit, &compile::SourceFile::path)->is_provided) {
        command.emplace_back("-DJUDGE_TESTS");
    } else if (const auto header = std::ranges::find_first_of(command, source.language->preamble);
               header != command.end()) {
        command.erase(header - 1, header + 1);
    }
    std::set<std::string> folders{".rules/empty"};
    std::set<std::string> headers{"catch.hpp", "catch_amalgamated.hpp", "doctest.h"};
    for (const auto* files : {&source.units, &source.headers}) {
        for (const compile::SourceFile& file : *files) {
            for (fs::path at = fs::path(file.path).lexically_normal().parent_path(); !at.empty();
                 at = at.parent_path()) {
                folders.insert(at);
            }
            for (const syntax::Outline::Include& include :
                 syntax::outline_of(file.path, file.text, syntax::Family::kC).includes) {
                const std::string path = fs::path(include.path).lexically_normal();
                if (path.starts_with("catch2/") || path.starts_with("doctest/")) {
                    headers.insert(path);
                }
            }
        }
    }
    for (const std::string& folder : folders) {
        command.insert(command.end(), {"-idirafter", std::string(compile::kHere) + folder});
    }
    for (const std::string& header : headers) {
        request.files.push_back({".rules/empty/" + header, Blob::of("")});
    }
}

std::string without_escapes(std::string_view quoted) {
    std::string text;
    for (size_t at = 1; at + 1 < quoted.size(); ++at) {
        at += quoted[at] == '\\' ? 1U : 0U;
        text += quoted[at];
    }
    return text;
}

}  // namespace

// Copies the preprocessor's output to text_. Files become "F0", "F1" and so on, by where they were
// entered, so that neither an odd name nor a #line can disguise one.
class GccUnit::Reader {
public:
    Reader(GccUnit& unit, std::string_view output, const WordSet& watched)
        : unit_(unit), output_(output), watched_(watched) {
        enter(unit.path_);
        const std::vector<syntax::Lexeme> lexemes = syntax::lex_all(output, ".cpp");
        for (auto lexeme = lexemes.begin(); lexeme != lexemes.end();) {
            if (lexeme->starts_line && lexeme->text == "#") {
                const auto end = std::find_if(lexeme + 1, lexemes.end(),
                                              std::mem_fn(&syntax::Lexeme::starts_line));
                read_directive({lexeme, end});
                lexeme = end;
                continue;
            }
            if (lexeme->kind == syntax::Lexeme::Kind::kWord) {
                read_word(lexeme->text);
            }
            ++lexeme;
        }
        copy_up_to(output.data() + output.size());
    }

private:
    const File& file() const { return unit_.files_[open_.back()]; }

    void copy_up_to(const char* end) {
        const std::string_view part(output_.data(), static_cast<size_t>(end - output_.data()));
        line_ += static_cast<size_t>(std::ranges::count(part, '\n'));
        unit_.text_ += part;
        output_.remove_prefix(part.size());
    }

    void read_word(std::string_view word) {
        if (file().origin == Origin::kOwn) {
            copy_up_to(word.data());
            unit_.own_words_[std::string(word)].push_back({file().own, line_});
            // What is inlined leaves no call.
            unit_.text_ += word == "always_inline" || word == "__always_inline__" ? "not_" : "";
        } else if (watched_.contains(word) && file().origin == Origin::kProvided) {
            unit_.provided_words_.emplace(word);
        } else if (watched_.contains(word)) {
            copy_up_to(word.data());
            unit_.library_words_[std::string(word)].push_back(unit_.text_.size());
        }
    }

    void read_directive(std::span<const syntax::Lexeme> parts) {
        copy_up_to(parts.front().text.data());
        const std::string_view last = parts.back().text;
        const size_t size = std::min(
            output_.find('\n', static_cast<size_t>(last.data() - output_.data()) + last.size() - 1),
            output_.size());
        const std::string_view line = output_.substr(0, size);
        output_.remove_prefix(size);
        if (parts.size() < 3) {
            return;
        }
        if (parts[1].kind == syntax::Lexeme::Kind::kNumber) {
            read_marker(parts);
        } else if (parts[1].text.starts_with("include") || parts[1].text == "import") {
            read_include(
                trim(line.substr(static_cast<size_t>(parts[2].text.data() - line.data()))));
        } else if (parts[1].text == "define") {
            if (file().origin == Origin::kLibrary && watched_.contains(parts[2].text)) {
                unit_.macros_.emplace(parts[2].text, line);
            }
        } else if (parts[1].text == "pragma" &&
                   (file().origin == Origin::kLibrary || parts[2].text != "GCC")) {
            unit_.text_ += line;  // but not one that turns optimisation on
        }
    }

    // # LINE "FILE" FLAGS, where 1 enters the file, 2 returns to it, and 3 silences warnings.
    void read_marker(std::span<const syntax::Lexeme> parts) {
        const auto has_flag = [&](std::string_view flag) {
            return std::ranges::count(parts.subspan(3), flag, &syntax::Lexeme::text) != 0;
        };
        if (has_flag("1")) {
            enter(without_escapes(parts[2].text));
        } else if (has_flag("2") && open_.size() > 1) {
            open_.pop_back();
        }
        line_ = line_number(parts[1].text) - 1;  // its own line's end is still to come
        unit_.text_.append("# ").append(parts[1].text).append(" \"F");
        unit_.text_.append(std::to_string(open_.back())).append(has_flag("3") ? "\" 3" : "\"");
    }

    void read_include(std::string_view spelling) {
        included_ = spelling.substr(1, spelling.size() - 2);
        if (file().origin != Origin::kOwn) {
            return;
        }
        const Source& source = unit_.inspection_->source();
        const bool is_local =
            std::ranges::any_of(source.headers, [&](const compile::SourceFile& header) {
                return fs::path(header.path).filename() == fs::path(included_).filename();
            });
        if (spelling.starts_with('<') || !is_local) {
            unit_.includes_.push_back({"<" + included_ + ">", {file().own, line_}});
        }
    }

    void enter(const std::string& path) {
        File entered{.path = path,
                     .included = std::exchange(included_, ""),
                     .includer = open_.empty() ? 0 : open_.back()};
        const fs::path normal = fs::path(path).lexically_normal();
        // The working folder has other names too, such as /proc/self/cwd.
        const auto is_same = [&](const compile::SourceFile* own) {
            const std::string name = fs::path(own->path).lexically_normal();
            return normal == name || (normal.native().ends_with("/" + name) &&
                                      fs::path(entered.included).is_absolute());
        };
        const auto& own = unit_.inspection_->own_files();
        entered.own = static_cast<size_t>(std::ranges::find_if(own, is_same) - own.begin());
        entered.origin = entered.own < own.size() ? Origin::kOwn
                         : normal.is_absolute()   ? Origin::kLibrary
                                                  : Origin::kProvided;
        open_.push_back(unit_.files_.size());
        unit_.files_.push_back(std::move(entered));
    }

    GccUnit& unit_;
    std::string_view output_;  // what is still to be copied
    const WordSet& watched_;
    std::vector<size_t> open_;
    size_t line_ = 0;
    std::string included_;
};

GccUnit::GccUnit(const Inspection& inspection, std::string path)
    : inspection_(&inspection), path_(std::move(path)) {}

GccUnit::GccUnit(const Inspection& inspection, const std::string& path, const WordSet& watched)
    : GccUnit(inspection, path) {
    sandbox::Request request = preprocessing({"-dI", "-dD", "-Wpedantic", "-Wsystem-headers",
                                              "-fno-diagnostics-show-caret", "-o", "out/text", "-x",
                                              is_c() ? "c" : "c++", path});
    request.merges_stderr = true;  // of which only the two ends would be kept
    const sandbox::Facts facts = inspection.run(request);
    // A source that writes the preprocessor's own marks could pass for a library.
    if (contains(facts.output.text(), "style of line directive is a GCC extension")) {
        throw JudgeError(say("rules.failed", say("rules.line_marks")));
    }
    const Reader reader(*this, Inspection::file_of(facts, "text"), watched);
}

sandbox::Request GccUnit::preprocessing(compile::Command flags) const {
    compile::Command arguments = flags_of_meaning(*inspection_->source().language, true);
    arguments.emplace_back("-E");
    std::ranges::move(flags, std::back_inserter(arguments));
    sandbox::Request request = inspection_->request(arguments);
    if (std::ranges::count(inspection_->source().language->compile, "support/lab_build.sh") != 0) {
        set_up_as_in_lab(inspection_->source(), path_, request);
    }
    return request;
}

std::optional<GccUnit::Spot> GccUnit::spot_at(std::string_view text) const {
    const size_t colon = text.find(':');
    if (text.size() < 2 || text[0] != 'F' || !is_digit(text[1]) || colon == std::string::npos ||
        line_number(text.substr(1)) >= files_.size()) {
        return std::nullopt;
    }
    return Spot{line_number(text.substr(1)), line_number(text.substr(colon + 1))};
}

std::optional<CodePlace> GccUnit::own_place(std::optional<Spot> spot) const {
    return spot && files_[spot->file].origin == Origin::kOwn
               ? std::optional(CodePlace{files_[spot->file].own, spot->line})
               : std::nullopt;
}

// A library's macro, such as assert or isdigit, is made to leave a mark wherever it is expanded.
std::vector<CodeFacts::Use> GccUnit::preprocessor_uses() const {
    std::vector<CodeFacts::Use> uses = includes_;
    if (macros_.empty()) {
        return uses;
    }
    const char* language = is_c() ? "c" : "c++";
    std::string text =
        inspection_->run(preprocessing({"-w", "-fdirectives-only", "-x", language, path_}))
            .output.text();
    for (const auto& [name, definition] : macros_) {
        const std::string line = std::string(definition).append("\n");
        text = replace_all(
            text, line,
            std::string(definition).append(" ").append(kMacroMark).append(name).append("\n"));
    }
    compile::Command arguments = flags_of_meaning(*inspection_->source().language, false);
    arguments.insert(arguments.end(),
                     {"-E", "-w", "-fdirectives-only", "-fpreprocessed", "-x", language, "unit"});
    sandbox::Request expansion = inspection_->request(arguments);
    expansion.files = {{"unit", Blob::of(text)}};
    GccUnit marked(*inspection_, path_);
    const Reader reader(marked, inspection_->run(expansion).output.text(), {});
    for (const auto& [word, places] : marked.own_words_) {
        if (word.starts_with(kMacroMark)) {
            uses.push_back({"std." + word.substr(kMacroMark.size()), places.front()});
        }
    }
    return uses;
}

sandbox::Request GccUnit::request(const compile::Command& flags, const std::string& hidden) const {
    std::string text;
    size_t copied = 0;
    if (const auto found = library_words_.find(hidden); found != library_words_.end()) {
        for (const size_t offset : found->second) {
            text.append(text_, copied, offset - copied).append("judge_hidden_");
            copied = offset;
        }
    }
    text.append(text_, copied);
    const char* name = is_c() ? "unit.i" : "unit.ii";
    compile::Command arguments = flags_of_meaning(*inspection_->source().language, false);
    arguments.insert(arguments.end(), {"-O0", "-fno-builtin", "-fno-diagnostics-show-caret", name});
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    sandbox::Request request = inspection_->request(arguments);
    request.files = {{name, Blob::of(text)}};
    return request;
}

}  // namespace judge::engine
