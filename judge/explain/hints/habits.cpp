#include "explain/hints/habits.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/student_files.hpp"
#include "syntax/code.hpp"
#include "syntax/language_guess.hpp"

namespace judge::explain {
namespace {

constexpr Bytes kOutputLookedAt = 4 * kKiB;

bool is_utf8_text(std::string_view bytes) {
    while (!bytes.empty()) {
        const Character character = first_character(bytes);
        // The last may have been cut in two.
        if (character.code_point < 0 && (bytes.size() > 3 || bytes.ends_with('\n'))) {
            return false;
        }
        bytes.remove_prefix(character.bytes.size());
    }
    return true;
}

class HabitFinder {
public:
    HabitFinder(const syntax::Code& code, const engine::StudentFile& file, Verdict verdict,
                const engine::Evidence* failure, std::vector<Observation>& found)
        : code_(code), file_(file), verdict_(verdict), failure_(failure), found_(found) {}

    void run() {
        if (code_.dialect() == syntax::CodeDialect::kPython) {
            in_python();
        } else if (code_.dialect() == syntax::CodeDialect::kJava) {
            in_java();
        } else {
            in_c();
        }
        if (failure_ != nullptr && !is_utf8_text(failure_->output().text(kOutputLookedAt)) &&
            !is_utf8_text(file_.text) && is_utf8_text(failure_->answer().text(kOutputLookedAt))) {
            found_.push_back({{"other-encoding", say("hint.encoding")},
                              say("hint.encoding.cause"),
                              {FaultKind::kOutput}});
        }
    }

private:
    // Where the words follow each other as lexemes; "_" stands for any. Past the end if nowhere.
    size_t find(std::string_view pattern, size_t from = 0) const {
        const std::vector<std::string> words = split_words(pattern);
        for (size_t at = from; at < code_.size(); ++at) {
            size_t matched = 0;
            while (matched < words.size() &&
                   (words[matched] == "_" || code_[at + matched] == words[matched])) {
                ++matched;
            }
            if (matched == words.size()) {
                return at;
            }
        }
        return code_.size();
    }

    bool has(std::string_view pattern) const { return find(pattern) < code_.size(); }

    void add(const char* id, const std::string& message, size_t at, bool may_be_harmless = true) {
        if (at >= code_.size() || std::ranges::count(found_, id, [](const Observation& known) {
                                      return known.seen.id;
                                  }) != 0) {
            return;
        }
        const size_t line = code_.line(at);
        const Text place =
            file_.is_main ? say("hint.place", line) : say("hint.place_in", line, file_.name);
        found_.push_back({.seen = {id, say("hint." + message, place)},
                          .file = std::string(file_.name),
                          .line = may_be_harmless ? line : 0});
    }

    // The first call of `reads_line` that follows one of `reads_value`, with no `skips` between.
    size_t line_after_value(const std::vector<const char*>& reads_value,
                            const std::vector<const char*>& reads_line,
                            const std::vector<const char*>& skips) const {
        const auto first = [&](const std::vector<const char*>& patterns, size_t from) {
            size_t at = code_.size();
            for (const char* pattern : patterns) {
                at = std::min(at, find(pattern, from));
            }
            return at;
        };
        const size_t value = first(reads_value, 0);
        const size_t line = first(reads_line, value);
        // A second such call may be there to take the rest of the line.
        const bool is_lone = first(reads_line, line + 1) == code_.size();
        const bool has_ends = failure_ != nullptr &&
                              std::ranges::count(failure_->input().text(kOutputLookedAt), '\n') > 1;
        return is_lone && has_ends && first(skips, value) > line + 2 ? line : code_.size();
    }

    void file_input(std::string_view call) {
        const size_t at = find(std::string(call) + " (");
        const bool is_switched_off = contains(file_.text, "#if");
        if (code_.is(at + 2, syntax::Lexeme::Kind::kString) && !is_switched_off &&
            !contains(code_[at + 2], "/dev/std")) {
            add("file-input", "file_input", at);
        }
    }

    void in_c() {
        if (verdict_ == Verdict::kRE && failure_ != nullptr &&
            (!failure_->output().empty() || failure_->answer().empty())) {
            add("void-main", "void_main", find("void main ("), false);
        }
        add("windows-only", "flush_stdin", find("fflush ( stdin )"));
        for (size_t at = 0; at < code_.size(); ++at) {
            if (code_.is(at, syntax::Lexeme::Kind::kString) && contains(code_[at], "%I64")) {
                add("windows-only", "i64", at);
            }
        }
        file_input("freopen");
        file_input("fopen");
        file_input("ifstream _");
        if (verdict_ == Verdict::kWA) {
            add("eof-loop", "eof_loop",
                std::min(find("while ( ! feof ( stdin"), find("while ( ! cin . eof (")));
        }
        if (has("sync_with_stdio ( false") || has("sync_with_stdio ( 0")) {
            if ((has("cin >>") && (has("scanf (") || has("getchar ("))) ||
                (has("cout <<") && has("printf ("))) {
                add("mixed-streams", "mixed_streams", find("sync_with_stdio"));
            }
        }
        add("line-after-value", "line_after_value",
            line_after_value({"cin >>", R"(scanf ( "%d")"},
                             {"getline (", "fgets (", "gets (", R"(scanf ( "%c")"},
                             {"ignore", "ws", "getchar", "get ("}));
    }

    void in_java() {
        const size_t second = find("( System . in )", find("( System . in )") + 1);
        add("two-readers", "two_readers", second);
        add("line-after-value", "line_after_value",
            line_after_value({". nextInt (", ". nextLong (", ". nextDouble (", ". next ("},
                             {". nextLine ("}, {"skip"}));
        file_input("new File");
        file_input("new FileReader");
    }

    void in_python() {
        const std::string_view error =
            failure_ != nullptr ? failure_->error_output : std::string_view();
        file_input("open");
        if (contains(error, "EOFError")) {
            add("input-used-up", "input_used_up", find("input (", find("stdin . read (")));
        }
        if (const size_t quote = error.rfind(": '");
            contains(error, "ValueError: invalid literal") && quote != std::string_view::npos &&
            split_words(error.substr(quote + 2)).size() > 1) {
            add("whole-line", "whole_line", find("int ( input ( ) )"));
        }
        if (contains(error, "IndexError") && contains(error, "argv")) {
            add("arguments", "arguments", find("argv ["));
        }
    }

    const syntax::Code& code_;
    const engine::StudentFile& file_;
    Verdict verdict_;
    const engine::Evidence* failure_;
    std::vector<Observation>& found_;
};

}  // namespace

std::vector<Observation> observe_habits(const Source& source, bool has_driver, Verdict verdict,
                                        const engine::Evidence* failure) {
    std::vector<Observation> found;
    const auto reads = [](const engine::StudentFile& file) {
        return std::ranges::any_of(
            split_words("scan cin get input stdin System.in read open syscall"),
            [&](const std::string& word) { return contains(file.text, word); });
    };
    if (!has_driver && verdict == Verdict::kWA && failure != nullptr && !failure->input().empty() &&
        std::ranges::none_of(engine::student_files(source), reads)) {
        found.push_back({{"no-input", say("hint.no_input")}});
    }
    for (const engine::StudentFile& file : engine::student_files(source)) {
        const bool is_code =
            file.is_main || !fs::path(file.path).extension().string().ends_with("txt");
        if (const auto code = is_code
                                  ? syntax::Code::of(file.text, source.language->extensions.front())
                                  : std::nullopt) {
            HabitFinder(*code, file, verdict, failure, found).run();
        }
    }
    return found;
}

std::optional<Hint> other_language(const Source& source) {
    const std::string_view ending =
        syntax::other_language(source.units.front().text, source.language->extensions.front());
    if (ending.empty()) {
        return std::nullopt;
    }
    const char* name = ending == ".py"     ? "Python"
                       : ending == ".java" ? "Java"
                       : ending == ".c"    ? "C"
                                           : "C++";
    return Hint{"other-language",
                say("compile_hint.other_language", name, source.language->name, ending)};
}

}  // namespace judge::explain
