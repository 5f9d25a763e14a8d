#include "author/vetting.hpp"

#include "base/error.hpp"
#include "problem/tidy.hpp"

namespace judge::author {
namespace {

// Blanks can be part of an answer's meaning, so they go only where the result is known to be right.
Blob without_stray_blanks(engine::Tools& tools, const check::CheckedFiles& files) {
    const std::string tidy = problem::tidy_blanks(files.output.text()).text;
    if (tidy == problem::tidy_blanks(files.answer.text()).text) {
        return files.answer;
    }
    const Blob tidied = Blob::of(tidy);
    return tools.check({files.input, files.answer, tidied}).accepted ? tidied : files.output;
}

Blob accept_given_answer(engine::Tools& tools, const Blob& input, const Blob& solved,
                         const NamedBlob& given) {
    Blob answer = without_stray_blanks(
        tools, {input, solved, problem::with_plain_line_ends(given.content, given.name)});
    if (const check::Judgement judgement = tools.check({input, solved, answer});
        !judgement.accepted) {
        throw UserError(say("author.wrong_answer", given.name, judgement.message));
    }
    return answer;
}

// It is no output, but whatever the interactor wants to know beside the input.
Blob accept_interactor_answer(Revision& revision, const Blob& input, const NamedBlob& given) {
    Blob answer = problem::with_plain_line_ends(given.content, given.name);
    const compile::Program& reference =
        revision.tools().program("reference", revision.problem().reference);
    const engine::TestResult result = revision.admit(reference)->attempt({input, answer}).result;
    if (result.verdict != Verdict::kAC) {
        throw UserError(say("author.wrong_answer", given.name, result.message));
    }
    return answer;
}

}  // namespace

std::map<Digest, std::string> tests_by_input(Revision& revision) {
    std::map<Digest, std::string> names;
    const std::vector<problem::Test>& tests = revision.problem().tests;
    for (size_t test = 0; test < tests.size(); ++test) {
        try {
            names.emplace(revision.tests().hashes(test).input, tests[test].name);
        } catch (const JudgeError&) {
            // `judge all` reports a broken test; it need not hold up a new one.
        }
    }
    return names;
}

void refuse_duplicate(Revision& revision, const Blob& input) {
    if (const auto same = tests_by_input(revision).extract(hash_of(input))) {
        throw UserError(say("author.duplicate", same.mapped()));
    }
}

Blob settle_answer(Revision& revision, const Blob& input, const std::optional<NamedBlob>& given) {
    engine::Tools& tools = revision.tools();
    if (given && !revision.problem().reference) {
        return problem::with_plain_line_ends(given->content, given->name);
    }
    if (revision.problem().interactive) {
        return given ? accept_interactor_answer(revision, input, *given) : tools.solve(input);
    }
    const Blob solved = problem::with_plain_line_ends(tools.solve(input), "reference");
    Blob answer = given ? accept_given_answer(tools, input, solved, *given) : solved;
    if (const check::Judgement judgement = tools.check({input, answer, solved});
        !judgement.accepted) {
        throw JudgeError(say("author.reference_refused", judgement.message));
    }
    return answer;
}

}  // namespace judge::author
