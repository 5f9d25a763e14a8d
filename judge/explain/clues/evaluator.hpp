#pragma once

#include "explain/clues/expression.hpp"
#include "explain/clues/history.hpp"

namespace judge::explain::clues {

// An item of a collection or a record.
struct Cell {
    ObjectId object = 0;
    size_t item = 0;

    auto operator<=>(const Cell&) const = default;  // NOLINT(modernize-use-nullptr): its own "< 0"
};

// What an expression surely did on its way to a value.
struct Effects {
    struct Access {
        const Expression* expression;  // a kIndex
        std::string name;              // "seen[-1]"
        std::string holder;            // "seen"
        std::optional<Cell> cell;      // none for a text, or past the items
        long double index;             // 0 for a key
        size_t size;
    };

    struct Operation {
        const Expression* expression;  // a kBinary
        Value left;
        Value right;
    };

    std::vector<Access> accesses;
    std::vector<Operation> operations;
};

// Works out expressions from recorded values. It gives up for good at anything that might change
// one, and never enters an operand that might have been skipped.
class Evaluator {
public:
    struct Result {
        Value value;  // a tuple that is no object yet is kOther, with its content as its text
        std::string name;
        std::optional<Cell> cell;
    };

    // The two moments differ to ask what a line would give with the tables of a later time.
    Evaluator(const History& history, size_t call, Moment of_variables, Moment of_objects)
        : history_(history),
          call_(call),
          of_variables_(of_variables),
          of_objects_(of_objects),
          is_python_(history.trace().language == "python") {}

    std::optional<Result> evaluate(const Expression& expression);
    std::optional<bool> holds(const Expression& expression);

    Effects effects;

private:
    std::optional<Result> give_up();
    std::optional<Result> item(const Expression& expression);
    std::optional<Result> member(const Expression& expression);
    std::optional<Result> call(const Expression& expression);
    std::optional<Result> logic(const Expression& expression);
    std::optional<Result> binary(const Expression& expression);
    std::optional<Result> items(const Expression& expression);
    std::optional<bool> truth_of(const Value& value) const;
    std::optional<size_t> size_of(const Value& value) const;
    std::optional<bool> are_equal(const Value& left, const Value& right) const;
    std::optional<bool> is_among(const Value& value, const Value& collection) const;

    const History& history_;
    size_t call_;
    Moment of_variables_;
    Moment of_objects_;
    bool is_python_;
    bool has_given_up_ = false;
};

bool is_whole_number(const Value& value);

}  // namespace judge::explain::clues
