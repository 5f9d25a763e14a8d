#include "server/staleness.hpp"

namespace judge {

IsStale staleness(Revisions& revisions) {
    using Known = std::map<std::string, std::shared_ptr<Revision>>;
    return [&revisions, known = Known()](const StoredSubmission& submission) mutable {
        if (submission.revision.empty()) {
            return false;
        }
        const auto [place, is_new] = known.try_emplace(submission.problem);
        std::shared_ptr<Revision>& revision = place->second;
        revision = is_new ? revisions.find(submission.problem) : revision;
        const Language* language =
            revision ? revision->engine().languages.of_file(submission.file_name) : nullptr;
        try {
            return revision &&
                   (language == nullptr || !revision->is(submission.revision, *language));
        } catch (const JudgeError&) {
            return true;  // it cannot have been as broken when the result was earned
        }
    };
}

}  // namespace judge
