#pragma once

#include "term/marks.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// The active students whom the visitor oversees; those of one section, if it is named.
std::vector<term::User> students_of(const RequestContext& context, const std::string& section = "");
// The sections that the visitor may choose from, as options.
Json section_options(const RequestContext& context, const std::string& chosen);

// Everyone's marks, on one problem or on all.
class ClassMarks {
public:
    explicit ClassMarks(const RequestContext& context, const std::optional<std::string>& only = {});
    // Right only for these problems and students. Either may be left open.
    ClassMarks(const RequestContext& context,
               const std::optional<std::vector<std::string>>& problems,
               const std::optional<std::vector<Id>>& students);

    const term::Mark& of(const term::User& student, const std::string& problem) const {
        return marks_.of(student.id, problem);
    }
    // Whether the rubric's part of the mark is missing, or out of date.
    bool awaits_marking(const term::User& student, const std::string& problem) const;
    // Absent if none of them has a score.
    std::optional<double> sum(const term::User& student,
                              std::span<const std::string> problems) const {
        return marks_.sum(student.id, problems);
    }
    // Those of the course, and then those that have marks or an assignment, and are gone from it.
    const std::vector<std::string>& problems() const { return problems_; }
    bool is_missing(const std::string& problem) const { return missing_.contains(problem); }

private:
    std::shared_ptr<const term::Rules> rules_;
    std::vector<std::string> problems_;
    std::set<std::string> missing_;
    term::Marks marks_;
};

// A problem, or the sum of an assignment's.
struct MarkColumn {
    std::string id;
    Text title;
    std::vector<std::string> problems;
    double max_score = 0;
    bool is_assignment = false;
};

MarkColumn column_of(const RequestContext& context, const std::string& problem);
MarkColumn column_of(const RequestContext& context, const term::Assignment& assignment);
// The problems of the assignment that is named. Else each assignment, and the problems in none.
std::vector<MarkColumn> columns_for(const RequestContext& context, const ClassMarks& marks,
                                    const std::string& assignment);

}  // namespace judge::web
