#include "engine/harness/driver_faults.hpp"

#include "base/json.hpp"
#include "base/strings.hpp"
#include "engine/frames.hpp"
#include "engine/harness/interface.hpp"
#include "problem/driven.hpp"

namespace judge::engine {
namespace {

Text expectation(Revision& revision, const Source& solution, std::string_view messages) {
    // The starter shows students no more than they were given.
    std::optional<Source> model =
        starter_for(revision.problem(), revision.engine().languages, *solution.language);
    model = model ? model
                  : model_for(revision.problem(), revision.engine().languages, *solution.language);
    return model ? interface_fault(solution, *model, revision.tools().driver(*solution.language),
                                   messages)
                 : Text();
}

}  // namespace

std::optional<Source> model_for(const Problem& problem, const Languages& languages,
                                const Language& language) {
    for (const problem::KnownSolution& known : problem.solutions) {
        try {
            const bool is_staffs =
                known.is_reference || known.path.parent_path().filename() == "accepted";
            if (Source source = is_staffs ? read_solution(problem, known, languages) : Source();
                source.language == &language) {
                return source;
            }
        } catch (const UserError&) {
            // `judge all` reports it.
        }
    }
    return std::nullopt;
}

std::optional<Source> starter_for(const Problem& problem, const Languages& languages,
                                  const Language& language) try {
    Submission starter;
    for (const problem::StarterFile& file : problem::starters_in(problem, language, languages)) {
        starter.files.push_back({file.name, read_text_file(file.path, compile::kMaxSourceSize)});
    }
    return starter.files.empty() ? std::nullopt
                                 : std::optional(problem::source_for(problem, starter, languages));
} catch (const UserError&) {
    return std::nullopt;
}

bool has_code(const Driver& library, const Languages& languages) {
    return std::ranges::any_of(library, [&](const compile::SourceFile& file) {
        return languages.of_file(file.path) != nullptr;
    });
}

// C and C++ share the library's headers, but not its code.
Text lack_of_library(Revision& revision, const Source& solution, std::string_view diagnostics) {
    const Languages& languages = revision.engine().languages;
    Tools& tools = revision.tools();
    if (!solution.language->is_native() || !contains(diagnostics, "undefined reference") ||
        has_code(tools.library(*solution.language), languages)) {
        return {};
    }
    for (const Language& other : languages.all()) {
        if (other.is_native() && has_code(tools.library(other), languages)) {
            return say("library.other_language", other.name, solution.language->name);
        }
    }
    return {};
}

Text fault_of_library(Revision& revision, const Language& language) {
    const Languages& languages = revision.engine().languages;
    const Driver& library = revision.tools().library(language);
    // It may call on a solution or a driver. Then only a whole solution shows whether it works.
    if (!has_code(library, languages) || !revision.problem().submit.empty() ||
        model_for(revision.problem(), revision.engine().languages, language)) {
        return {};
    }
    std::string text = language.hello;
    for (const compile::SourceFile& file : library) {
        const fs::path path = file.path;
        const fs::path module = path.filename() == "__init__.py" ? path.parent_path() : path;
        if (path.extension() == ".py" && !module.has_parent_path()) {
            text += "__import__(" + dump_json(module.stem().string()) + ")\n";
        }
    }
    Source user =
        compile::source_from_bytes("hello" + language.extensions.front(), text, languages);
    add_library(user, library, languages);
    std::ranges::copy(std::exchange(user.spare_units, {}), std::back_inserter(user.units));
    const compile::Build build = revision.engine().compiler.build(user);
    if (!build.program) {
        return say("library.broken", language.name, build.diagnostics.substr(0, 2 * kKiB));
    }
    const TestResult result = revision.tools().harness().try_out(*build.program, {}, {});
    return result.verdict == Verdict::kRE ? say("library.broken", language.name, result.message)
                                          : Text();
}

void review_driven_build(Revision& revision, const Source& solution, Result& result) {
    const Problem& problem = revision.problem();
    const bool had_words = !result.diagnostics.empty();
    result.diagnostics =
        revision.tools().harness().shown_diagnostics(solution, std::move(result.diagnostics));
    if (result.verdict != Verdict::kCE) {
        return;
    }
    if (const std::optional<Source> model =
            model_for(problem, revision.engine().languages, *solution.language)) {
        program_or_fault(revision.build(*model), "reference");
    }
    if (result.message.empty()) {
        result.message = lack_of_library(revision, solution, result.diagnostics);
    }
    if (result.message.empty() && !problem.driver_files.empty()) {
        result.message = expectation(revision, solution, result.diagnostics);
    }
    if (result.message.empty() && had_words && result.diagnostics.empty()) {
        result.message = say("unit.hidden_error");
    }
}

void review_unbuilt_tests(Revision& revision, const Source& solution,
                          const std::vector<char>& is_unbuilt, Result& result) {
    if (std::ranges::count(is_unbuilt, 0) == 0 && !solution.language->interpreted) {
        result.verdict = Verdict::kCE;
        result.tests.clear();
        result.first_failure.reset();
        result.evidence = result.visible_evidence = std::nullopt;
        result.message = result.diagnostics.empty()
                             ? say("unit.hidden_error")
                             : expectation(revision, solution, result.diagnostics);
        return;
    }
    std::map<std::string, Text> expectations;  // by message
    for (size_t i = 0; i < is_unbuilt.size(); ++i) {
        if (TestResult& test = result.tests[i]; is_unbuilt[i] != 0) {
            const auto [known, is_new] = expectations.try_emplace(test.message.english());
            known->second = is_new ? expectation(revision, solution, known->first) : known->second;
            test.message =
                known->second.empty() ? test.message : test.message + "\n" + known->second;
        }
    }
}

Text with_driver_expectation(Revision& revision, const Source& solution, const Text& message,
                             const Evidence& crash) {
    const bool is_outside =
        solution.language->interpreted && own_frames(solution, crash.error_output).empty();
    const Text fault = is_outside ? expectation(revision, solution, message.english()) : Text();
    return fault.empty() || contains(message.english(), fault.english()) ? message
                                                                         : message + "\n" + fault;
}

}  // namespace judge::engine
