#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "cli/exit_status.hpp"
#include "cli/handed_in.hpp"
#include "cli/warm_up.hpp"
#include "engine/outcome.hpp"
#include "problem/driven.hpp"
#include "report/json_report.hpp"
#include "report/progress.hpp"
#include "report/result_view.hpp"
#include "report/wording.hpp"

namespace judge {
namespace {

// One run on an input of the user's choice.
struct Experiment {
    std::string diagnostics;
    TestResult result;
    Evidence evidence;
    Text unchecked;  // why nothing looked at the output, if that is so

    bool has_verdict() const { return result.verdict != Verdict::kAC || unchecked.empty(); }
};

Tools::Admitted choose_input(Context& context, const Arguments& arguments, Revision& revision) {
    const std::optional<std::string> file = arguments.find("--input");
    if (file && *file != "-") {
        return revision.tools().admit_input(open_file(*file, kMaxTestFileSize), *file);
    }
    if (::isatty(STDIN_FILENO) == 1) {
        const Problem& problem = revision.problem();
        for (size_t i = 0; !file && i < problem.tests.size(); ++i) {
            if (problem.groups[problem.tests[i].group].name == kSampleGroup) {
                context.err().print(say("run.sample", problem.tests[i].name), Style::kDim);
                return {revision.tests().load(i).input};
            }
        }
        context.err().print(say("run.type"), Style::kDim);
    }
    return revision.tools().admit_input(read_stream(STDIN_FILENO, "stdin", kMaxTestFileSize),
                                        "stdin");
}

void check_output(Tools& tools, Experiment& experiment) {
    Evidence& evidence = experiment.evidence;
    try {
        evidence.answer = tools.solve(evidence.input);
    } catch (const JudgeError& error) {
        experiment.unchecked = say("run.no_answer", error.text());
        return;
    }
    const Judgement judgement = tools.check({evidence.input, evidence.answer, evidence.output});
    evidence.in_answer = judgement.in_answer;
    experiment.result.verdict = judgement.accepted ? Verdict::kAC : Verdict::kWA;
    experiment.result.message = judgement.message;
    experiment.result.staff_message = judgement.staff_message;
}

// An interactor trusts its files, so it gets only a valid input, with a test's answer if it has
// one.
TestData data_for_interactor(Revision& revision, const Tools::Admitted& admitted) {
    if (admitted.complaint) {
        throw UserError(say("interactive.invalid", trim(*admitted.complaint)));
    }
    const Digest hash = hash_of(admitted.input);
    for (size_t test = 0; test < revision.problem().tests.size(); ++test) {
        if (revision.tests().hashes(test).input == hash) {
            return revision.tests().load(test);
        }
    }
    return {admitted.input,
            revision.problem().reference ? revision.tools().solve(admitted.input) : Blob()};
}

Experiment run_experiment(Context& context, Revision& revision, const Source& source,
                          const Tools::Admitted& admitted) {
    Progress progress(context.err());
    if (context.err().is_interactive()) {
        progress.begin(say("progress.compiling", source.name));
    }
    const Build build = revision.build(source);
    Experiment experiment{.diagnostics = build.diagnostics};
    if (!build.program) {
        const Outcome outcome = outcome_of_failed(build);
        experiment.result = {.verdict = outcome.verdict, .message = outcome.message};
        return experiment;
    }
    if (context.err().is_interactive()) {
        progress.begin(say("run.running", source.name));
    }
    const bool is_dialogue = revision.problem().interactive;
    const TestRun test_run =
        is_dialogue
            ? revision.admit(*build.program)->attempt(data_for_interactor(revision, admitted))
            : run_solution(revision.engine(), *build.program, revision.problem().limits,
                           admitted.input);
    experiment.result = test_run.result;
    experiment.evidence = test_run.evidence.value_or(Evidence());
    experiment.evidence.error_output = source.with_own_name(experiment.evidence.error_output);
    if (admitted.complaint) {
        experiment.unchecked = say("run.invalid", trim(*admitted.complaint));
    } else if (test_run.result.verdict == Verdict::kAC && !is_dialogue) {
        check_output(revision.tools(), experiment);
    }
    return experiment;
}

Json experiment_json(const Experiment& experiment, Revision& revision, Locale locale) {
    Json json = test_json(experiment.result, locale);
    json.erase("name");
    json.erase("reused");
    json.update({{"schema", kReportSchema},
                 {"problem", revision.problem().id},
                 {"isolation", name_of(revision.engine().sandbox.isolation())},
                 {"compile", {{"message", experiment.diagnostics}}},
                 {"note", experiment.unchecked.in(locale)},
                 {"output", experiment.evidence.output.text()},
                 {"stderr", experiment.evidence.error_output}});
    if (!experiment.has_verdict()) {
        json["verdict"] = nullptr;
    }
    return json;
}

std::string render_experiment(const Display& display, const Experiment& experiment,
                              bool takes_others) {
    const TestResult& result = experiment.result;
    std::string ending = experiment.has_verdict() ? display.words(verdict_label(result.verdict),
                                                                  style_of(result.verdict))
                                                  : display.words(say("run.ended"), Style::kBold);
    if (result.runs != 0) {
        ending += "   " + format_run_time(result.cpu) + " · " + format_size(result.memory);
    }
    // All that was kept of stderr: it is what a student debugs with.
    const std::string& error_output = experiment.evidence.error_output;
    return join_pieces(
        {render_diagnostics(display, experiment.diagnostics, result.verdict == Verdict::kCE),
         error_output.empty() ? ""
                              : display.paragraph(say("result.error_output"), 2, Style::kBold) +
                                    Display().paragraph(error_output, 4),
         result.verdict == Verdict::kWA
             ? render_expected_output(display, experiment.evidence, takes_others)
             : "",
         ending + "\n" + display.paragraph(full_message(result), 2) +
             display.paragraph(experiment.unchecked, 2, Style::kWarning)});
}

int run_on_input(Context& context, const Arguments& arguments) {
    Problem problem = context.load_problem(arguments.get("PROBLEM"));
    if (problem.is_lab) {
        throw UserError(say("unit.no_input", problem.id));
    }
    const Submission submission = load_submission(context, problem, arguments.get("FILE"));
    const Source source = source_for(problem, submission, context.engine().languages);
    Revision revision(context.engine(), std::move(problem));
    const Experiment experiment =
        run_experiment(context, revision, source, choose_input(context, arguments, revision));

    if (context.options().json) {
        context.out().print_json(experiment_json(experiment, revision, context.options().locale));
    } else {
        const Blob& output = experiment.evidence.output;
        context.out().relay(output);
        Terminal& err = context.err();
        err.write(
            (output.empty() ? "" : "\n") +
            render_experiment(err.display(), experiment, revision.problem().takes_other_answers()));
    }
    warm_up_for_next_time(context, source);
    return exit_status_of(experiment.result.verdict);
}

}  // namespace

CommandSpec run_command() {
    return {.name = "run",
            .help = say("help.run"),
            .positionals = {{"PROBLEM", say("help.problem")}, {"FILE", say("help.file")}},
            .options = {{"--input", "FILE", say("help.run.input")}},
            .run = run_on_input};
}

}  // namespace judge
