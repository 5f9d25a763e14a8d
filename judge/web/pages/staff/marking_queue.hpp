#pragma once

// The work that a marker has before them on one problem.

#include <map>
#include <string>
#include <vector>

#include "term/marks.hpp"
#include "web/request_context.hpp"

namespace judge::web {

struct WorkToMark {
    term::User student;
    term::Mark mark;
    grade::Mistake mistake;  // with no id if the work is accepted
    bool has_request = false;

    bool needs_marker() const { return has_request || mark.marking() != term::Marking::kMarked; }
    Text state() const;
};

class MarkingQueue {
public:
    // Of the students whom the visitor oversees, those with a submission that counts.
    MarkingQueue(const RequestContext& context, const std::string& problem);

    // Work that fails in the same way is together, the commonest way first.
    const std::vector<WorkToMark>& all() const { return all_; }
    const WorkToMark* of(Id student) const;  // null if there is none
    size_t left() const;
    bool hides_names() const { return hides_names_; }
    // Their name, or else the submission's number.
    Text label(const WorkToMark& work) const;

    // The other markers who have had a submission open in the last minutes, by its id.
    std::map<Id, std::string> claims(Store& store) const;
    void claim(Store& store, Id submission) const;
    // Claims the first after that one which needs a marker and has none. 0 if there is none.
    Id claim_next(Id after) const;

private:
    std::string claims_prefix() const;

    const RequestContext& context_;
    std::string problem_;
    bool hides_names_;
    std::vector<WorkToMark> all_;
};

std::string marking_path(Id submission);

}  // namespace judge::web
