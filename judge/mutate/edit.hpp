#pragma once

// Small changes to a source.

#include <span>

#include "mutate/fault_kind.hpp"
#include "syntax/parts.hpp"

namespace judge::mutate {

using syntax::Part;
using syntax::ReadCode;

// Some makers of edits look at every pair of parts, or of lexemes in one.
constexpr size_t kMaxLexemesToEdit = 10'000;
constexpr size_t kMaxEdits = 24'000;

struct Patch {
    size_t offset = 0;
    size_t size = 0;
    std::string text;

    auto operator<=>(const Patch&) const = default;  // NOLINT(modernize-use-nullptr): its own "< 0"
};

// How rare the slip is that an edit undoes. The usual ones are tried first, and believed first.
enum class Rarity { kUsual, kFair, kRare, kRemote };

struct Edit {
    FaultKind kind{};
    Rarity rarity = Rarity::kUsual;
    std::vector<Patch> patches;  // in the order of the source
    std::vector<size_t> lines;   // to point at; what is changed elsewhere only follows suit
    size_t file = 0;             // for the caller's use
    // It removes printed words that no answer has, so it says something even if more is wrong.
    bool removes_foreign_text = false;
    bool is_of_printing = false;  // it changes only what is printed, or when
    size_t places = 1;            // at which the same change is made
};

// What right outputs look like: some of their lines, the most telling first.
using AnswerLines = std::vector<std::string>;

// Edits that might mend a program: many, each the undoing of a beginner's slip. No two give the
// same text. At most kMaxEdits.
std::vector<Edit> edits_of(const ReadCode& read, const AnswerLines& answers);

// Edits that might break a right program, for `audit`: few, each of one patch, in the order of the
// source. `extension` is the usual one of its language; without rules for that, there are none.
std::vector<Edit> mutations_of(std::string_view source, std::string_view extension);

// `text` starts at `offset` in the source. Patches outside it are left out.
std::string with_patches(std::string_view text, std::span<const Patch> patches, size_t offset = 0);

// The first and the last line of the part that holds the patch, and of its neighbours if it lies
// between parts. One of them runs if the patch's text does. Zeros where that cannot be said.
std::pair<size_t, size_t> lines_round(const ReadCode& read, const Patch& patch);

// The lines that the edit changes, as they then read, trimmed.
std::string edited_lines(std::string_view source, const Edit& edit);

}  // namespace judge::mutate
