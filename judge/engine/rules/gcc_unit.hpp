#pragma once

#include <map>
#include <set>

#include "engine/rules/inspection.hpp"

namespace judge::engine {

using WordSet = std::set<std::string, std::less<>>;

// One unit of a C or C++ program, as GCC's preprocessor leaves it: with no comment or macro, and
// with the true file of each line.
class GccUnit {
public:
    enum class Origin { kOwn, kProvided, kLibrary };
    struct File {
        std::string path;
        Origin origin = Origin::kLibrary;
        size_t own = 0;        // an index into Inspection::own_files()
        std::string included;  // as what: "bits/regex.h"
        size_t includer = 0;
    };
    // In one of files().
    struct Spot {
        size_t file = 0;
        size_t line = 0;
    };

    // It notes where libraries and the problem's files have the `watched` words.
    GccUnit(const Inspection& inspection, const std::string& path, const WordSet& watched);

    const Inspection& inspection() const { return *inspection_; }
    bool is_c() const { return inspection_->source().language->extensions.front() == ".c"; }
    const std::vector<File>& files() const { return files_; }
    // Reads the start of "F3:12:5", which is how the compiler names a place in this unit.
    std::optional<Spot> spot_at(std::string_view text) const;
    std::optional<CodePlace> own_place(std::optional<Spot> spot) const;

    // Every word of the student's, with its lines.
    const std::map<std::string, std::vector<CodePlace>, std::less<>>& own_words() const {
        return own_words_;
    }
    bool library_has(const std::string& word) const { return library_words_.contains(word); }
    const WordSet& provided_words() const { return provided_words_; }
    // The student's #include lines that lead to libraries, and their uses of watched macros.
    std::vector<CodeFacts::Use> preprocessor_uses() const;

    // Compiles the unit with these flags, as if the libraries had another name for `hidden`.
    sandbox::Request request(const compile::Command& flags, const std::string& hidden = "") const;

private:
    class Reader;
    GccUnit(const Inspection& inspection, std::string path);
    sandbox::Request preprocessing(compile::Command flags) const;

    const Inspection* inspection_;
    std::string path_;
    std::string text_;
    std::vector<File> files_;
    std::map<std::string, std::vector<CodePlace>, std::less<>> own_words_;
    std::map<std::string, std::vector<size_t>, std::less<>> library_words_;  // offsets in text_
    WordSet provided_words_;
    std::vector<CodeFacts::Use> includes_;
    std::set<std::pair<std::string, std::string>> macros_;  // watched names, and their #define
};

}  // namespace judge::engine
