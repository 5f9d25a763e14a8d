#include "author/vetting.hpp"

#include "base/error.hpp"
#include "check/pattern.hpp"
#include "problem/comparison.hpp"
#include "problem/tidy.hpp"

namespace judge::author {
namespace {

// Blanks can be part of an answer's meaning, so they go only where the result is known to be right.
Blob without_stray_blanks(engine::Tools& tools, const check::CheckedFiles& files) {
    const std::string tidy = problem::tidy_blanks(files.output.text()).text;
    const Blob tidied = Blob::of(tidy);
    const bool is_right = tools.check({files.input, files.answer, tidied}).accepted;
    if (tidy == problem::tidy_blanks(files.answer.text()).text &&
        (is_right || tools.check(files).accepted)) {
        return files.answer;
    }
    return is_right ? tidied : files.output;
}

// Under "pattern" and "exact", no blank of a given answer is stray.
Blob accept_as_given(engine::Tools& tools, const check::CheckedFiles& files,
                     const std::string& name) {
    if (const check::Judgement judgement = tools.check(files); !judgement.accepted) {
        throw UserError(say("compare.reference_unmet", name, judgement.message));
    }
    return files.answer;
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
    const Problem& problem = revision.problem();
    const std::string mode = problem.checker ? "" : problem::mode_of(problem.checker_args);
    const auto as_stored = [&](const Blob& file, const std::string& name) {
        return problem::with_plain_line_ends(file, name, mode != "exact");
    };
    if (const auto broken = given && mode == "pattern"
                                ? check::broken_pattern_in(as_stored(given->content, given->name))
                                : std::nullopt) {
        throw UserError(given->name + ": " + *broken);
    }
    if (given && !problem.reference) {
        return as_stored(given->content, given->name);
    }
    if (!problem.harness->has_answers) {
        return given ? accept_interactor_answer(revision, input, *given) : tools.solve(input);
    }
    const Blob printed = tools.solve(input);
    if (given && (mode == "pattern" || mode == "exact")) {
        return accept_as_given(tools, {input, as_stored(given->content, given->name), printed},
                               given->name);
    }
    const Blob solved = as_stored(printed, "reference");
    Blob answer = given               ? accept_given_answer(tools, input, solved, *given)
                  : mode == "pattern" ? Blob::of(check::as_patterns(solved.text()))
                                      : solved;
    if (const check::Judgement judgement = tools.check({input, answer, printed});
        !judgement.accepted) {
        throw JudgeError(say("author.reference_refused", judgement.message));
    }
    return answer;
}

}  // namespace judge::author
