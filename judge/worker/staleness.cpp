#include "worker/staleness.hpp"

namespace judge::worker {

term::IsStale staleness(Revisions& revisions) {
    struct Known {
        std::shared_ptr<Revision> revision;
        std::map<Digest, bool> answers;  // a revision's hash is of one language
    };
    return [&revisions, problems = std::unordered_map<std::string, Known>()](
               const term::StoredSubmission& submission) mutable {
        if (submission.revision.empty()) {
            return false;
        }
        const auto [place, is_new] = problems.try_emplace(submission.problem);
        auto& [revision, answers] = place->second;
        if (is_new) {
            revision = revisions.find(submission.problem);
        }
        const auto [answer, is_open] = answers.try_emplace(submission.revision, false);
        if (!is_open || !revision) {
            return answer->second;
        }
        const Languages& languages = revision->engine().languages;
        const Language* language = submission.language.empty()
                                       ? languages.of_file(submission.file_name)
                                       : languages.named(submission.language);
        try {
            return answer->second =
                       language == nullptr ||
                       !revision->is(submission.revision, *language, revisions.former_ids());
        } catch (const JudgeError&) {
            return answer->second =
                       true;  // it cannot have been as broken when the result was earned
        }
    };
}

}  // namespace judge::worker
