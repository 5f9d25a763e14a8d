#pragma once

#include "engine/rules/gcc_unit.hpp"

namespace judge::engine {

// "std.__cxx11.list.sort" of "void std::__cxx11::list<int>::sort(Less) const".
std::string dotted_name(std::string_view declaration);
// Its declaration. A symbol of C's stays as it is.
std::string demangled(const std::string& symbol);
std::string last_part(const std::string& dotted);

// Each word by which a program may name what the rules forbid, such as "pow" and "powl".
WordSet forbidden_words(const problem::SourceRules& rules);
// Adds a use of a library's function or type, under each name that a rule may have for it.
void add_library_use(const std::string& dotted, CodePlace place, CodeFacts& facts);

// Adds the places where the student's code has this word, and means a library's by it. The
// compiler tells: they are those that fail once the libraries lose the name. Unlike symbols, that
// shows types, constants, and calls that are worked out while compiling.
void add_uses_of_word(const GccUnit& unit, const std::string& word, bool is_own_function,
                      CodeFacts& facts);

}  // namespace judge::engine
