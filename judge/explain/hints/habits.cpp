#include "explain/hints/habits.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/pattern.hpp"
#include "engine/student_files.hpp"
#include "syntax/code.hpp"
#include "syntax/language_guess.hpp"
#include "syntax/statements.hpp"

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

bool mentions(const Source& source, const char* words) {
    return std::ranges::any_of(engine::student_files(source), [&](const engine::StudentFile& file) {
        return std::ranges::any_of(
            split_words(words), [&](const std::string& word) { return contains(file.text, word); });
    });
}

// The first of the files that an argument names. Null if there is none.
const NamedBlob* named_file(const problem::Args& args, const std::vector<NamedBlob>& files) {
    const auto named = std::ranges::find_first_of(files, args, {}, &NamedBlob::name);
    return named == files.end() ? nullptr : &*named;
}

class HabitFinder {
public:
    HabitFinder(const syntax::Code& code, const engine::StudentFile& file, Verdict verdict,
                const Setting& setting, const engine::TestRun* run, std::vector<Observation>& found)
        : code_(code),
          file_(file),
          verdict_(verdict),
          setting_(setting),
          test_(run != nullptr ? &run->test : nullptr),
          failure_(run != nullptr && run->evidence ? &*run->evidence : nullptr),
          found_(found) {}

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
        if (!setting_.has_files) {
            if (code_.is(at + 2, syntax::Lexeme::Kind::kString) && !is_switched_off &&
                !contains(code_[at + 2], "/dev/std")) {
                add("file-input", "file_input", at);
            }
            return;
        }
        for (size_t next = at; next < code_.size() && !is_switched_off;
             next = find(std::string(call) + " (", next + 1)) {
            if (is_unknown_file(next + split_words(call).size() + 1)) {
                add("fixed-file-name", "fixed_file_name", next);
            }
        }
    }

    // A plain name in quotes that the run neither has nor expects, while its arguments name files.
    bool is_unknown_file(size_t at) const {
        if (test_ == nullptr || !code_.is(at, syntax::Lexeme::Kind::kString) ||
            (code_[at + 1] != "," && code_[at + 1] != ")") ||
            (named_file(test_->args, test_->files) == nullptr &&
             named_file(test_->args, test_->expected_files) == nullptr)) {
            return false;
        }
        const std::string_view text = code_[at];
        const std::string name = fs::path(text.substr(1, text.size() - 2)).lexically_normal();
        return text.front() == text.back() && !contains(name, "/dev/") &&
               find_blob(test_->files, name) == nullptr &&
               find_blob(test_->expected_files, name) == nullptr &&
               find_blob(setting_.common_files, name) == nullptr;
    }

    // The first use of an argument that the run lacks, if it comes before `check`.
    // `first` is the index of the first argument.
    void missing_argument(const std::string& list, size_t first, size_t check) {
        if (!setting_.has_arguments || verdict_ != Verdict::kRE || test_ == nullptr) {
            return;
        }
        for (size_t at = find(list + " [ _ ]"); at < check; at = find(list + " [ _ ]", at + 1)) {
            if (engine::line_number(code_[at + 2]) >= test_->args.size() + first &&
                is_digit(code_[at + 2].front())) {
                add("argument-count", "argument_count", at, false);
            }
        }
    }

    // The file that differs is only the start of the expected one.
    bool is_file_cut_short() const {
        const engine::Pane* written =
            failure_ != nullptr ? failure_->find(engine::Pane::Role::kWrittenFile) : nullptr;
        const Blob* expected =
            written != nullptr ? find_blob(test_->expected_files, written->name) : nullptr;
        return expected != nullptr && !has("close (") && !has("flush") &&
               (written->text.empty() ||
                (!written->is_bytes && written->text.size() < expected->size() &&
                 expected->text(kOutputLookedAt).starts_with(written->text.text(kOutputLookedAt))));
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
        missing_argument("argv", 1, find("argc", find("argc") + 1));
        if (has("exit (") && !has("endl") && is_file_cut_short()) {
            add("file-not-closed", "file_not_closed", find("ofstream"));
        }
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

    // Whether it lies in a loop, or in a method that is called from a loop or from two places.
    bool may_run_again(size_t at) const {
        using Kind = syntax::CodeStatement::Kind;
        const syntax::Statements statements = syntax::statements_of(code_);
        const auto around = [&](Kind kind, size_t place) {
            return std::ranges::find_if(statements, [&](const syntax::CodeStatement& statement) {
                return statement.kind == kind && statement.span.holds(place) &&
                       &statement != statements.data();
            });
        };
        const auto method = around(Kind::kFunction, at);
        size_t runs = around(Kind::kLoop, at) != statements.end() ? 2 : 0;
        if (method != statements.end()) {
            const size_t name = code_.find(method->span, {"("}) - 1;
            const std::string call = std::string(code_[name]) + " (";
            for (size_t use = find(call); use < code_.size() && runs < 2;
                 use = find(call, use + 1)) {
                if (use != name && code_[use - 1] != ".") {
                    runs += around(Kind::kLoop, use) != statements.end() ? 2U : 1U;
                }
            }
        }
        return runs >= 2;
    }

    // Past the end if there is no more.
    size_t next_reader(size_t from) const {
        size_t at = find("( System . in", from);
        while (at < code_.size() && !code_.is(at + 4, {")", ","})) {
            at = find("( System . in", at + 1);
        }
        return at;
    }

    void readers() {
        // Then an edit that passes over one reader does not show the reader to be harmless.
        const bool lacks_input =
            failure_ != nullptr &&
            std::ranges::any_of(
                split_words("NoSuchElementException NumberFormatException NullPointerException"),
                [&](const std::string& sign) { return contains(failure_->error_output, sign); });
        const size_t first = next_reader(0);
        add("two-readers", "two_readers", next_reader(first + 1), !lacks_input);
        if (lacks_input && first < code_.size() && may_run_again(first)) {
            add("two-readers", "reader_again", first);
        }
    }

    void in_java() {
        readers();
        add("line-after-value", "line_after_value",
            line_after_value({". nextInt (", ". nextLong (", ". nextDouble (", ". next ("},
                             {". nextLine ("}, {"skip"}));
        file_input("new File");
        file_input("new FileReader");
        if (failure_ != nullptr && contains(failure_->error_output, "ArrayIndexOutOfBounds")) {
            missing_argument("args", 0, find("args . length"));
        }
        if (!has("try (") && is_file_cut_short()) {
            add("file-not-closed", "file_not_closed",
                std::min(
                    {find("new FileWriter"), find("new PrintWriter"), find("newBufferedWriter")}));
        }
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
            if (!setting_.has_arguments) {
                add("arguments", "arguments", find("argv ["));
            }
            missing_argument("argv", 1, std::min(find("len ( sys . argv"), find("len ( argv")));
        }
    }

    const syntax::Code& code_;
    const engine::StudentFile& file_;
    Verdict verdict_;
    const Setting& setting_;
    const engine::TestCase* test_;
    const engine::Evidence* failure_;
    std::vector<Observation>& found_;
};

}  // namespace

std::vector<Observation> observe_habits(const Source& source, const Setting& setting,
                                        Verdict verdict, const engine::TestRun* failure) {
    std::vector<Observation> found;
    if (!setting.has_driver && failure != nullptr) {
        const engine::TestCase& test = failure->test;
        if (verdict == Verdict::kWA && !test.input.empty() &&
            !mentions(source, "scan cin get input stdin System.in read open syscall")) {
            found.push_back({{"no-input", say("hint.no_input")}});
        }
        const NamedBlob* file = named_file(test.args, test.files);
        if (file != nullptr && test.input.empty() && test.status.value_or(0) == 0 &&
            mentions(source, "scanf cin getchar input( stdin System.in") &&
            !mentions(source, "open fstream File Path fileinput")) {
            found.push_back({{"reads-stdin", say("hint.reads_stdin", printable_line(file->name))}});
        }
    }
    for (const engine::StudentFile& file : engine::student_files(source)) {
        const bool is_code =
            file.is_main || !fs::path(file.path).extension().string().ends_with("txt");
        if (const auto code = is_code
                                  ? syntax::Code::of(file.text, source.language->extensions.front())
                                  : std::nullopt) {
            HabitFinder(*code, file, verdict, setting, failure, found).run();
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
