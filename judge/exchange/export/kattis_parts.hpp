#pragma once

// What the files that write a Kattis package share.

#include "base/zip_writer.hpp"
#include "engine/result.hpp"
#include "engine/revision.hpp"

namespace judge::exchange {

enum class Dialect { kLegacy, k2025, kDomjudge };

struct OutgoingPackage {
    Dialect dialect;
    Revision& revision;  // judges by the package's limits
    ZipWriter& zip;
    std::string wrapper;                // "bfspath/", or empty
    std::vector<size_t> secret_groups;  // indexes into Problem::groups
    bool is_scoring = false;
    std::vector<Text> notes;

    const Problem& problem() const { return revision.problem(); }
    // The default validator cannot compare lines, so the package gets one that does.
    bool compares_lines() const;
    bool has_output_validator() const { return problem().checker || compares_lines(); }
    problem::Args validator_flags() const;
    // Ends the last line, as the format demands.
    void add_text(const std::string& name, std::string text,
                  ZipWriter::Mode mode = ZipWriter::Mode::kPlain) const;
};

// Letters, digits, - and _ only, and a letter or a digit first.
std::string legal_name(std::string_view name);

// Hands out the file names of one folder: legal, and distinct in any letter case.
class FileNames {
public:
    std::string take(const std::string& stem, const std::string& extension);

private:
    std::set<std::string> taken_;
};

std::string yaml_string(const std::string& text);

// Empty if the format has none for it. A pass-fail problem has no `scored_groups`.
std::string submission_folder(Dialect dialect, const std::vector<size_t>& scored_groups,
                              const Result& result);

// The locales that get a statement.
std::vector<Locale> statement_locales(const Problem& problem);

void add_package_statements(OutgoingPackage& package);
void add_package_tools(OutgoingPackage& package);
void add_package_data(OutgoingPackage& package);
void add_package_submissions(OutgoingPackage& package);

}  // namespace judge::exchange
