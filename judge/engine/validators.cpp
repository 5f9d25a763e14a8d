#include "engine/validators.hpp"

#include "base/strings.hpp"
#include "check/protocol.hpp"
#include "check/testlib.hpp"
#include "engine/sources.hpp"
#include "input_format/notation.hpp"
#include "input_format/rules.hpp"
#include "problem/course/manifest.hpp"

namespace judge::engine {
namespace {

constexpr Bytes kMaxFormatSize = 64 * kKiB;

// A failed assertion is a refusal, but this is not about the input.
bool lacks_python_module(const std::string& complaint) {
    return contains(complaint, "\nModuleNotFoundError: ") || contains(complaint, "\nImportError: ");
}

}  // namespace

const Validators::Built& Validators::built(size_t index) {
    return built_.get(index, [&]() -> Built {
        const problem::Validator& validator = problem_.validators[index];
        try {
            const Source source = read_tool(problem_, validator.files, engine_.languages);
            compile::Build build = engine_.compiler.build(source);
            if (validator.is_optional) {
                refuse_python2(source, build.diagnostics);
            }
            compile::Program program = program_or_fault(std::move(build), "validator");
            const Digest key =
                key_of("validator", program.key(), static_cast<int>(validator.files.convention));
            return {std::move(program),
                    std::make_unique<ResultCache>(engine_, key, engine_.options.reuse_results)};
        } catch (const Error& error) {  // whatever its kind, it is the problem's fault
            if (!validator.is_optional) {
                throw JudgeError(error.text());
            }
            leave_out(index, error.text());
            return {};
        }
    });
}

const std::optional<input_format::Format>& Validators::saved_format() {
    return format_.get(0, [&]() -> std::optional<input_format::Format> {
        const fs::path& file = problem_.input_format;
        try {
            return file.empty() ? std::nullopt
                                : std::optional(input_format::parse_format(
                                      read_text_file(file, kMaxFormatSize), file.string()));
        } catch (const Error& error) {  // whatever its kind, it is the problem's fault
            throw JudgeError(error.text());
        }
    });
}

std::optional<Text> Validators::ask_format(const Blob& input) {
    const std::optional<input_format::Format>& saved = saved_format();
    const std::optional<input_format::Misfit> misfit =
        saved && input.size() <= input_format::kLargestInput
            ? input_format::misfit_of(*saved, input.text())
            : std::nullopt;
    if (!misfit) {
        return std::nullopt;
    }
    return say("validator.misfit", misfit->line, misfit->reason, problem::kFormatFile);
}

void Validators::build_all() {
    saved_format();
    for (size_t i = 0; i < problem_.validators.size(); ++i) {
        built(i);
    }
}

problem::Args Validators::args_for(size_t validator, const std::vector<problem::Args>& args) const {
    const std::vector<problem::Args>& lists =
        args.empty() && !problem_.tests.empty() ? problem_.tests.front().validator_args : args;
    return lists.empty() ? problem::Args() : lists[validator];
}

bool Validators::is_known_valid(const Digest& input_hash, const std::vector<problem::Args>& args) {
    for (size_t i = 0; i < problem_.validators.size(); ++i) {
        const std::unique_ptr<ResultCache>& results = built(i).results;
        if (results &&
            results->find(key_of(input_hash, args_for(i, args))).value_or(TestResult()).verdict !=
                Verdict::kAC) {
            return false;
        }
    }
    return !problem_.validators.empty() || problem_.input_format.empty();
}

std::optional<Text> Validators::ask(size_t validator, const Blob& input, const Digest& input_hash,
                                    const problem::Args& args) {
    const auto& [program, results] = built(validator);
    if (!program) {
        return std::nullopt;
    }
    const Digest key = key_of(input_hash, args);
    if (const std::optional<TestResult> known = results->find(key)) {
        return known->verdict == Verdict::kAC ? std::nullopt : std::optional(known->message);
    }
    sandbox::Request request = program->request(check::kToolLimits);
    request.command.insert(request.command.end(), args.begin(), args.end());
    const bool is_testlib =
        problem_.validators[validator].files.convention == problem::Convention::kTestlib;
    std::optional<Text> words =
        check::run_validator(engine_.sandbox, std::move(request), input,
                             is_testlib ? check::kTestlibValid : check::kExitAccepted);
    results->record(
        key, {.verdict = words ? Verdict::kWA : Verdict::kAC, .message = words.value_or("")});
    return words;
}

std::optional<Text> Validators::complaint(const Blob& input, const Digest& input_hash,
                                          const std::vector<problem::Args>& args) {
    for (size_t i = 0; i < problem_.validators.size(); ++i) {
        const problem::Validator& validator = problem_.validators[i];
        const std::optional<Text> words = ask(i, input, input_hash, args_for(i, args));
        if (words && validator.is_optional && lacks_python_module(words->english())) {
            leave_out(i, words->english().substr(words->english().rfind('\n') + 1));
        } else if (words) {
            return validator.name.empty() ? words : validator.name + ": " + *words;
        }
    }
    return problem_.validators.empty() ? ask_format(input) : std::nullopt;
}

void Validators::leave_out(size_t validator, const Text& reason) {
    const std::lock_guard lock(mutex_);
    left_out_[validator] =
        say("package.validator_skipped", problem_.validators[validator].name, reason);
}

std::vector<Text> Validators::left_out() const {
    const std::lock_guard lock(mutex_);
    std::vector<Text> reasons;
    reasons.reserve(left_out_.size());
    for (const auto& [validator, reason] : left_out_) {
        reasons.push_back(reason);
    }
    return reasons;
}

}  // namespace judge::engine
