#include "worker/visible_explanation.hpp"

#include "engine/stored_form.hpp"
#include "worker/runs.hpp"

// In a unity build, runs.cpp brings the definitions into sight without an explanation's fields.
extern template judge::Json judge::engine::stored_form(const judge::Explanation&, judge::Bytes);
extern template judge::Explanation judge::engine::from_stored_form(const judge::Json&);

namespace judge::worker {
namespace {

constexpr auto kVisibleExplanationKept = 30 * 24h;

std::string key_of_visible(Id submission) {
    return "passing/visible-explanation/" + std::to_string(submission);
}

Digest digest_of_result(const term::StoredSubmission& stored) {
    const term::Standing standing = stored.standing.value_or(term::Standing());
    return key_of(stored.revision, problem::code_of(standing.verdict),
                  std::to_string(standing.score));
}

Problem without_hidden_tests(Problem problem) {
    std::erase_if(problem.tests,
                  [&](const problem::Test& test) { return problem.groups[test.group].hidden; });
    for (problem::Subtask& subtask : problem.scoring.subtasks) {
        std::erase_if(subtask.parts,
                      [](const problem::Subtask::Part& part) { return part.is_test; });
    }
    return problem;
}

}  // namespace

VisibleProblem::VisibleProblem(const Revision& whole)
    : revision(whole.engine(), without_hidden_tests(whole.problem())) {}

VisibleExplanation VisibleExplanation::request(const Problem& problem, problem::Feedback depth) {
    Hasher names;
    for (const std::string& name : visible_test_names(problem)) {
        names.add(name);
    }
    return {depth, names.finish()};
}

bool VisibleExplanation::answers(const VisibleExplanation& wanted,
                                 const term::StoredSubmission& stored) const {
    return depth == wanted.depth && tests == wanted.tests &&
           (!is_finished() || result == digest_of_result(stored));
}

void VisibleExplanation::finish(const term::StoredSubmission& stored) {
    result = digest_of_result(stored);
}

std::optional<VisibleExplanation> find_visible_explanation(Store& store, Id submission) {
    const std::optional<std::string> kept = store.get(key_of_visible(submission));
    try {
        const Json json = kept ? unpack_json(*kept) : Json();
        return kept ? std::optional(
                          VisibleExplanation{json.at(0), json.at(1), json.at(2),
                                             engine::from_stored_form<Explanation>(json.at(3))})
                    : std::nullopt;
    } catch (const std::exception&) {
        return std::nullopt;  // it is damaged, and so made again
    }
}

void keep_visible_explanation(Store& store, Id submission, const VisibleExplanation& visible) {
    store.put(key_of_visible(submission),
              pack_json(Json::array({visible.depth, visible.tests, visible.result,
                                     engine::stored_form(visible.explanation)})),
              time_now() + kVisibleExplanationKept);
}

}  // namespace judge::worker
