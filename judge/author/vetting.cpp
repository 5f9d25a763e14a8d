#include "author/vetting.hpp"

#include "author/run_arguments.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "check/pattern.hpp"
#include "engine/experiment.hpp"
#include "engine/harness/written_files.hpp"
#include "intake/file_names.hpp"
#include "problem/comparison.hpp"
#include "problem/course/run_files.hpp"
#include "problem/tidy.hpp"

namespace judge::author {
namespace {

using engine::TestCase;

constexpr Bytes kMaxKeptFileSize = kMiB;

// Empty where a checker decides.
std::string mode_on(const Problem& problem, const TestCase& test) {
    return problem.checker ? ""
                           : problem::mode_of(test.checker_args.value_or(problem.checker_args));
}

Blob as_stored(const Blob& file, const std::string& name, const std::string& mode) {
    return problem::with_plain_line_ends(file, name, mode != "exact");
}

Blob stored_answer(const NamedBlob& given, const std::string& mode) {
    Blob answer = as_stored(given.content, given.name, mode);
    if (const auto broken = mode == "pattern" ? check::broken_pattern_in(answer) : std::nullopt) {
        throw UserError(given.name + ": " + *broken);
    }
    return answer;
}

Blob answer_from(const Blob& printed, const std::string& mode) {
    const Blob plain = as_stored(printed, "reference", mode);
    return mode == "pattern" ? Blob::of(check::as_patterns(plain.text())) : plain;
}

// Blanks can be part of an answer's meaning, so they go only where the result is known to be right.
// Under "lines", an answer that is right only without them is another answer.
Blob without_stray_blanks(engine::Tools& tools, const check::CheckedFiles& files,
                          const std::string& mode) {
    const std::string tidy = problem::tidy_blanks(files.output.text()).text;
    const Blob tidied = Blob::of(tidy);
    const bool is_right = mode != "lines" && !problem::is_binary(files.output) &&
                          tools.check({files.input, files.answer, tidied, files.args}).accepted;
    if (tidy == problem::tidy_blanks(files.answer.text()).text &&
        (is_right || tools.check(files).accepted)) {
        return files.answer;
    }
    return is_right ? tidied : files.output;
}

// For a test of stdin and stdout. `solved` has the reference's output as its answer.
Blob checked_answer(engine::Tools& tools, const TestCase& solved, const std::string& mode,
                    const std::optional<NamedBlob>& given) {
    const auto compare = [&](const Blob& answer, const Blob& output) {
        return tools.check({solved.input, answer, output, solved.checker_args});
    };
    Blob answer = given ? stored_answer(*given, mode) : answer_from(solved.answer, mode);
    // Under these two, no blank of a given answer is stray.
    const bool is_literal = mode == "pattern" || mode == "exact";
    if (given && !is_literal) {
        const Blob right = answer_from(solved.answer, mode);
        answer =
            without_stray_blanks(tools, {solved.input, right, answer, solved.checker_args}, mode);
        if (const check::Judgement judgement = compare(right, answer); !judgement.accepted) {
            throw UserError(say("author.wrong_answer", given->name, judgement.message));
        }
    }
    if (const check::Judgement judgement = compare(answer, solved.answer); !judgement.accepted) {
        if (given && is_literal) {
            throw UserError(say("compare.reference_unmet", given->name, judgement.message));
        }
        throw JudgeError(say("author.reference_refused", judgement.message));
    }
    return answer;
}

engine::TestRun try_reference(Revision& revision, const TestCase& test) {
    return revision.admit(revision.tools().program("reference", revision.problem().reference))
        ->attempt(test);
}

// An author may take an error message for part of the answer.
void note_error_output(const engine::TestRun& reference, std::vector<Text>& notes) {
    if (reference.evidence && !trim(reference.evidence->error_output).empty()) {
        notes.push_back(say("arguments.stderr"));
    }
}

// The answer is no output, but whatever the interactor wants to know beside the input.
TestCase with_interactor_answer(Revision& revision, TestCase run, const NewTest& test) {
    if (!test.answer) {
        return revision.tools().harness().solve(std::move(run));
    }
    run.answer = stored_answer(*test.answer, "");
    if (const engine::TestResult result = try_reference(revision, run).result;
        result.verdict != Verdict::kAC) {
        throw UserError(say("author.wrong_answer", test.answer->name, result.message));
    }
    return run;
}

// A file that the reference writes may well be left from a run by hand.
void refuse_ungiven_files(std::vector<std::string> names, const std::vector<NamedBlob>& written) {
    std::erase_if(names, [&](const std::string& name) {
        return find_blob(written, fs::path(name).lexically_normal().string()) != nullptr;
    });
    if (!names.empty()) {
        throw UserError(say("record.ungiven", intake::list_of_names(names)));
    }
}

TestCase run_reference_on(Revision& revision, const TestCase& run, const NewTest& test) {
    engine::Harness& harness = revision.tools().harness();
    revision.tools().program("reference", revision.problem().reference);
    TestCase solved;
    try {
        solved = test.is_stated ? harness.solve(run) : harness.record(run);
    } catch (const JudgeError& failure) {
        refuse_ungiven_files(test.ungiven_files, {});
        if (test.is_stated && run.is_command()) {
            throw UserError(say("record.unmet", test.input.name, failure.text()));
        }
        throw;
    }
    refuse_ungiven_files(test.ungiven_files, solved.expected_files);
    return solved;
}

// A record does not tell a file that was left alone from one that was emptied or deleted.
bool is_left_alone(Revision& revision, TestCase run, const NamedBlob& file) try {
    run.expected_files = {file};
    return hash_of(
               revision.tools().harness().solve(std::move(run)).expected_files.front().content) ==
           hash_of(file.content);
} catch (const JudgeError&) {
    return false;
}

// A program that refuses its work must not spoil the files that it was asked to work on.
void expect_files_left_alone(Revision& revision, TestCase& solved, std::vector<Text>& notes) {
    std::vector<NamedBlob> given = solved.files;
    for (const NamedBlob& file : revision.tools().common_files().files) {
        if (find_blob(solved.files, file.name) == nullptr) {
            given.push_back(file);
        }
    }
    std::vector<std::string> names;
    for (const NamedBlob& file : given) {
        if (names_file(solved.args, file.name) && file.content.size() <= kMaxKeptFileSize &&
            solved.expected_files.size() < problem::kMaxRunFiles &&
            find_blob(solved.expected_files, file.name) == nullptr &&
            is_left_alone(revision, solved, file)) {
            solved.expected_files.push_back(file);
            names.push_back(file.name);
        }
    }
    std::ranges::sort(solved.expected_files, {}, &NamedBlob::name);
    if (!names.empty()) {
        notes.push_back(say("arguments.left_alone", intake::list_of_names(names)));
    }
}

// Makes what the reference did into what is expected of everyone.
void settle_record(Revision& revision, TestCase& solved, const NewTest& test,
                   std::vector<Text>& notes) {
    const Problem& problem = revision.problem();
    // A checker judges a file only where there is no answer.
    const bool is_for_checker =
        problem.checker && solved.answer.empty() && solved.expected_files.size() == 1;
    solved.judges_output = test.run.judges_output && (test.answer || !is_for_checker);
    // Without an answer, a checker would take such a file for the result.
    if (solved.status.value_or(0) != 0 && (solved.judges_output || !problem.checker)) {
        expect_files_left_alone(revision, solved, notes);
    }
    for (NamedBlob& file : solved.expected_files) {
        if (mode_on(problem, solved) == "pattern" && engine::is_text(file.content)) {
            file.content = answer_from(file.content, "pattern");
        }
    }
}

bool is_blank_file(const Blob& file) {
    return file.size() <= kKiB && trim(file.text()).empty();
}

}  // namespace

std::map<Digest, std::string> tests_by_input(Revision& revision) {
    std::map<Digest, std::string> names;
    const std::vector<problem::Test>& tests = revision.problem().tests;
    for (size_t test = 0; test < tests.size(); ++test) {
        try {
            names.emplace(revision.tests().hashes(test).given, tests[test].name);
        } catch (const JudgeError&) {
            // `judge all` reports a broken test; it need not hold up a new one.
        }
    }
    return names;
}

void refuse_duplicate(Revision& revision, const TestCase& test) {
    if (const auto same = tests_by_input(revision).extract(test.given_hash())) {
        throw UserError(say("author.duplicate", same.mapped()));
    }
}

TestCase admitted_run(Revision& revision, const NewTest& test) {
    refuse_program_name(revision.problem().id, test.run, revision.problem().files);
    TestCase run = test.run;
    run.input = test.input.content;
    const engine::Trial trial = engine::own_trial(revision, std::move(run), test.input.name);
    if (trial.complaint) {
        throw UserError(say("author.invalid_input", test.input.name, *trial.complaint));
    }
    return trial.test;
}

TestCase with_expectations(Revision& revision, TestCase run, const NewTest& test,
                           std::vector<Text>& notes) {
    const Problem& problem = revision.problem();
    if (!problem.harness->has_answers &&
        (run.status != 0 || !run.judges_output || !run.expected_files.empty())) {
        throw UserError(say("test.interactive_command", test.input.name));
    }
    if (!problem.reference && (test.answer || (test.is_stated && !run.judges_output))) {
        refuse_ungiven_files(test.ungiven_files, {});
        run.answer = test.answer ? stored_answer(*test.answer, mode_on(problem, run)) : Blob();
        return run;
    }
    if (!problem.harness->has_answers) {
        refuse_ungiven_files(test.ungiven_files, {});
        return with_interactor_answer(revision, std::move(run), test);
    }
    TestCase solved = run_reference_on(revision, run, test);
    if (test.is_stated) {
        solved.expected_files = run.expected_files;
    } else {
        settle_record(revision, solved, test, notes);
    }
    if (!solved.judges_output) {
        solved.answer = Blob::of("");
    } else if (!problem.checker && !test.settings.contains("compare") &&
               mode_on(problem, solved) != "exact" && problem::is_binary(solved.answer)) {
        solved.checker_args = {"exact"};  // any other mode would overlook some bytes
    }
    const std::string mode = mode_on(problem, solved);
    if (!solved.is_command()) {
        solved.answer = checked_answer(revision.tools(), solved, mode, test.answer);
        if (!test.answer) {
            note_error_output(try_reference(revision, solved), notes);
        }
        return solved;
    }
    solved.answer =
        test.answer ? stored_answer(*test.answer, mode) : answer_from(solved.answer, mode);
    const engine::TestRun again = try_reference(revision, solved);
    if (again.result.verdict == Verdict::kWA) {
        if (test.is_stated || test.answer) {
            throw UserError(
                say("record.unmet", test.answer.value_or(test.input).name, again.result.message));
        }
        throw JudgeError(say("record.varies", again.result.message));
    }
    note_error_output(again, notes);
    return solved;
}

bool expects_nothing(const TestCase& test) {
    return is_blank_file(test.answer) && test.status.value_or(0) == 0 &&
           test.expected_files.empty();
}

void require_a_telling_test(Revision& revision) {
    const Problem& problem = revision.problem();
    if (!problem.harness->has_answers || !problem.reference) {
        return;
    }
    for (size_t test = 0; test < problem.tests.size(); ++test) {
        try {
            if (!expects_nothing(revision.tests().load(test))) {
                return;
            }
        } catch (const JudgeError&) {
            // A broken test tells nothing.
        }
    }
    throw UserError(say("record.nothing"));
}

}  // namespace judge::author
