#pragma once

#include <deque>
#include <set>

#include "explain/clues/expression.hpp"
#include "syntax/parts.hpp"

namespace judge::explain::clues {

// A statement that does something itself.
struct Action {
    enum class Kind { kIf, kWhile, kFor, kAssignment, kReturn, kBreak, kOther };

    Kind kind = Kind::kOther;
    const syntax::ReadCode* file = nullptr;
    size_t statement = 0;
    SourceLine place;
    syntax::Span span;  // a header's inside, or all but the semicolon
    Expression target;  // of an assignment
    std::string sign;   // "=", "+=", "++"
    Expression value;   // the condition, or what is stored or returned, or all of it
    bool declares = false;

    const syntax::Code& code() const { return file->code; }
    const syntax::CodeStatement& whole() const { return file->statements[statement]; }
    // Cut to fit a sentence.
    std::string quote(syntax::Span part) const;
    bool mentions(std::string_view word, syntax::Span part) const;
    bool mentions(std::string_view word) const { return mentions(word, span); }
};

// One whose body starts on a later line than its header ends, so that steps tell its rounds.
struct Loop {
    const Action* header = nullptr;
    size_t body_line = 0;
    size_t last_line = 0;
    bool cannot_repeat = false;  // every way through its body seems to leave it

    bool holds(SourceLine place) const {
        return place.file == header->place.file && place.line >= header->place.line &&
               place.line <= last_line;
    }
};

// The traced files, by their lines. The recording must outlive it.
class ProgramText {
public:
    explicit ProgramText(const Recording& recording);

    // Those that start on the line, in order.
    const std::vector<const Action*>& on(SourceLine place) const;
    // The first in one branch of an `if`. Null if it has none.
    const Action* first_in_branch(const Action& test, bool outcome) const;
    bool is_in_branch(const Action& action, const Action& test, bool outcome) const;
    const std::deque<Action>& actions() const { return actions_; }
    const std::vector<Loop>& loops() const { return loops_; }
    bool is_in_loop(const Action& action) const;

    // Whether the name stands in a statement on the line, other than as all that "=" assigns to.
    bool may_read(SourceLine place, std::string_view name) const;
    // As the function that starts at `header` declares it.
    const syntax::Variable* parameter(SourceLine header, std::string_view name) const;
    const syntax::Code* code(size_t file) const;

private:
    void read(size_t number);
    void add_loop(const Action& header);

    std::deque<std::optional<syntax::ReadCode>> files_;
    std::deque<Action> actions_;
    std::map<SourceLine, std::vector<const Action*>> by_line_;
    std::map<SourceLine, std::set<std::string_view>> names_read_;
    std::vector<Loop> loops_;
};

}  // namespace judge::explain::clues
