#include "engine/harness/driver_faults.hpp"

#include "base/strings.hpp"
#include "engine/frames.hpp"
#include "engine/harness/interface.hpp"
#include "problem/driven.hpp"

namespace judge::engine {
namespace {

// The first accepted solution in the language that can be read.
std::optional<Source> model_for(Revision& revision, const Language& language) {
    const Problem& problem = revision.problem();
    for (const problem::KnownSolution& known : problem.solutions) {
        try {
            const bool is_staffs =
                known.is_reference || known.path.parent_path().filename() == "accepted";
            if (Source source = is_staffs
                                    ? read_solution(problem, known, revision.engine().languages)
                                    : Source();
                source.language == &language) {
                return source;
            }
        } catch (const UserError&) {
            // `judge all` reports it.
        }
    }
    return std::nullopt;
}

// It shows students no more than they were given.
std::optional<Source> starter_for(Revision& revision, const Language& language) try {
    Submission starter;
    for (const problem::StarterFile& file :
         problem::starters_in(revision.problem(), language, revision.engine().languages)) {
        starter.files.push_back({file.name, read_text_file(file.path, compile::kMaxSourceSize)});
    }
    return starter.files.empty() ? std::nullopt
                                 : std::optional(problem::source_for(revision.problem(), starter,
                                                                     revision.engine().languages));
} catch (const UserError&) {
    return std::nullopt;
}

Text expectation(Revision& revision, const Source& solution, std::string_view messages) {
    std::optional<Source> model = starter_for(revision, *solution.language);
    model = model ? model : model_for(revision, *solution.language);
    return model ? interface_fault(solution, *model, revision.tools().driver(*solution.language),
                                   messages)
                 : Text();
}

}  // namespace

void review_driven_build(Revision& revision, const Source& solution, Result& result) {
    const Problem& problem = revision.problem();
    const bool has_failed = result.verdict == Verdict::kCE;
    if (has_failed) {
        if (const std::optional<Source> model = model_for(revision, *solution.language)) {
            program_or_fault(revision.build(*model), "reference");
        }
        if (result.message.empty() && !problem.driver_files.empty()) {
            result.message = expectation(revision, solution, result.diagnostics);
        }
    }
    // Any message may quote a hidden test, even one on the student's own lines.
    if (problem.harness == &problem::kUnit && !result.diagnostics.empty() &&
        std::ranges::any_of(problem.groups, &problem::Group::hidden)) {
        Tools& tools = revision.tools();
        const compile::Build visible = revision.engine().compiler.build(tools.with_driver(
            solution, without_hidden_suites(tools.driver(*solution.language), problem)));
        result.diagnostics = visible.diagnostics;
        if (has_failed && visible.program && result.message.empty()) {
            result.message = say("unit.hidden_error");
        }
    }
}

Text with_driver_expectation(Revision& revision, const Source& solution, const Text& message,
                             const Evidence& crash) {
    const bool is_outside =
        solution.language->interpreted && own_frames(solution, crash.error_output).empty();
    const Text fault = is_outside ? expectation(revision, solution, message.english()) : Text();
    return fault.empty() ? message : message + "\n" + fault;
}

}  // namespace judge::engine
