#include "engine/package_programs.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "check/protocol.hpp"
#include "engine/sources.hpp"

namespace judge {
namespace {

// Both versions of Python end in .py, and a file may compile as either.
void refuse_python2(const Source& source) {
    const std::string& text = source.units.front().text;
    const auto calls = [&](const std::string& name) {
        return contains(text, name + "(") && !contains(text, "def " + name) &&
               !contains(text, name + " =") && !contains(text, name + "=");
    };
    const bool says_so =
        text.starts_with("#!") && contains(text.substr(0, text.find('\n')), "python2");
    if (source.language->id == "python" && (says_so || calls("raw_input") || calls("xrange"))) {
        throw UserError(say("package.python2"));
    }
}

// A failed assertion is a refusal, but this is not about the input.
bool lacks_python_module(const std::string& complaint) {
    return contains(complaint, "\nModuleNotFoundError: ") || contains(complaint, "\nImportError: ");
}

}  // namespace

bool speaks_of_python2(const std::string& diagnostics) {
    return contains(diagnostics, "Missing parentheses in call to") ||
           contains(diagnostics, "multiple exception types must be parenthesized");
}

Source read_package_solution(const Engine& engine, const Problem& problem,
                             const KnownSolution& solution) {
    if (!solution.skip_reason.empty()) {
        throw UserError(solution.skip_reason);
    }
    Source source = read_solution(problem, solution.path, solution.hints, engine.languages);
    refuse_python2(source);
    return source;
}

std::optional<Program> build_package_solution(Engine& engine, const Problem& problem,
                                              const KnownSolution& solution) {
    try {
        const Source source = read_package_solution(engine, problem, solution);
        return engine.compiler.build(with_includes(problem, source, engine.languages)).program;
    } catch (const MissingToolchain&) {
        return std::nullopt;
    } catch (const UserError&) {
        return std::nullopt;
    }
}

InputValidators::Built InputValidators::build(size_t validator) {
    try {
        const Source source =
            read_tool(problem_, problem_.input_validators[validator].files, engine_.languages);
        refuse_python2(source);
        Build build = engine_.compiler.build(source);
        if (build.program) {
            const Digest key = key_of("validator", build.program->key());
            return {std::move(build.program),
                    std::make_unique<ResultCache>(engine_, key, engine_.options.reuse_results)};
        }
        leave_out(validator, speaks_of_python2(build.diagnostics)
                                 ? say("package.python2")
                                 : say("tool.no_build", say("role.validator"), build.limit,
                                       build.diagnostics.substr(0, kMaxMessageSize)));
    } catch (const Error& error) {
        leave_out(validator, error.text());
    }
    return {};
}

std::optional<std::string> InputValidators::ask(const Built& built, const Blob& input,
                                                const Digest& input_hash, const Args& args) {
    const Digest key = key_of(input_hash, args);
    if (const std::optional<TestResult> known = built.results->find(key)) {
        return known->verdict == Verdict::kAC ? std::nullopt
                                              : std::optional(known->message.english());
    }
    Request request = built.program->request(kToolLimits);
    request.command.insert(request.command.end(), args.begin(), args.end());
    std::optional<std::string> words = run_validator(engine_.sandbox, std::move(request), input);
    built.results->record(
        key, {.verdict = words ? Verdict::kWA : Verdict::kAC, .message = words.value_or("")});
    return words;
}

std::optional<std::string> InputValidators::complaint(const Blob& input, const Digest& input_hash,
                                                      const std::vector<Args>& args) {
    for (size_t i = 0; i < problem_.input_validators.size(); ++i) {
        const Built& built = built_.get(i, [&] { return build(i); });
        const std::optional<std::string> words =
            built.program ? ask(built, input, input_hash, args.empty() ? Args() : args[i])
                          : std::nullopt;
        if (words && lacks_python_module(*words)) {
            leave_out(i, words->substr(words->rfind('\n') + 1));
        } else if (words) {
            return problem_.input_validators[i].name + ": " + *words;
        }
    }
    return std::nullopt;
}

void InputValidators::leave_out(size_t validator, const Text& reason) {
    const std::lock_guard lock(mutex_);
    left_out_[validator] =
        say("package.validator_skipped", problem_.input_validators[validator].name, reason);
}

std::vector<Text> InputValidators::left_out() const {
    const std::lock_guard lock(mutex_);
    std::vector<Text> reasons;
    reasons.reserve(left_out_.size());
    for (const auto& [validator, reason] : left_out_) {
        reasons.push_back(reason);
    }
    return reasons;
}

}  // namespace judge
