#pragma once

#include <map>

#include "base/csv.hpp"
#include "grade/download.hpp"
#include "grade/overview.hpp"
#include "grade/sheets.hpp"

namespace judge::grade {

// Each is a verdict and, if there is one, a score: "WA 40". Empty for a student who was or is
// absent.
struct MarkChange {
    std::string student;
    std::string before;
    std::string after;
};

// Where the work of `judge grade` goes. It remembers the marks of the last run that came to its
// end. A failure to write is a UserError.
class OutFolder {
public:
    // Refuses a folder in which it would replace files that are not from grading this problem, or
    // one of the `inputs`.
    OutFolder(fs::path folder, const Problem& problem, const Download& download, Locale locale,
              const std::vector<fs::path>& inputs);

    void write_feedback(size_t submission, const Result& result, const Explanation& explanation);
    std::vector<ClassMember> members(const std::vector<ResultSummary>& marks) const;
    // All the rest, and the pages of those who had nothing to judge.
    void write_reports(const std::vector<ResultSummary>& marks,
                       const std::optional<Csv>& gradebook);

    // None on a first run.
    std::vector<MarkChange> changes(const std::vector<ResultSummary>& marks) const;
    // The next run's changes count from here, so call it once these have been shown.
    void remember(const std::vector<ResultSummary>& marks);

    // Relative to the folder.
    const std::string& page_of(size_t submission) const { return pages_.at(submission); }

private:
    void load_state();
    void save_state() const;
    void save(const std::string& name, std::string_view content) const;
    void write_page(size_t submission, const std::string& fragment) const;
    void remove_stale_pages();
    Sheet grades_sheet(const std::vector<ResultSummary>& marks) const;
    Sheet files_sheet() const;

    fs::path folder_;
    const Problem& problem_;
    const Download& download_;
    Locale locale_;
    std::vector<std::string> pages_;
    std::vector<std::string> earlier_pages_;
    std::map<std::string, std::string> earlier_marks_;
};

}  // namespace judge::grade
