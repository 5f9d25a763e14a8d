#pragma once

#include <memory>
#include <optional>
#include <string>

#include "check/compare.hpp"
#include "check/protocol.hpp"
#include "engine/engine.hpp"
#include "engine/harness/drivers.hpp"
#include "engine/result_cache.hpp"
#include "engine/sources.hpp"
#include "engine/validators.hpp"
#include "problem/problem.hpp"

namespace judge::engine {

// A problem's own programs, each built when first needed. Any number of threads may use it. A
// program that is needed and missing, does not build, or fails causes a JudgeError.
class Tools {
public:
    Tools(Engine& engine, const Problem& problem);

    // `role` names it in messages: "checker".
    const compile::Program& program(const std::string& role,
                                    const std::optional<problem::ProgramFiles>& files);
    // As it was when first asked for.
    const Source& source(const std::string& role, const problem::ProgramFiles& files);
    // Of that, without building it. Empty if there is no such program.
    Digest source_key(const std::string& role, const std::optional<problem::ProgramFiles>& files);
    // Of the programs that make, check and draw inputs. They explain a failure, and decide no
    // score.
    Digest helpers_key();

    const Driver& driver(const Language& language);
    Source with_driver(const Source& solution);
    Source with_driver(const Source& solution, const Driver& driver) const;

    Validators& validators() { return validators_; }

    struct Admitted {
        Blob input;
        std::optional<std::string> complaint;  // its "line N" counts as in the file that was given
    };
    // An input as a person saved it, made into what programs get. `name` is for messages.
    Admitted admit_input(const Blob& file, const std::string& name);

    Blob generate(const std::vector<std::string>& args);
    // The reference solution's output. An interactive problem has none: there the reference must
    // pass with an empty answer, which is returned.
    Blob solve(const Blob& input);

    // By the checker, or else by tokens.
    check::Judgement check(const check::CheckedFiles& files);
    struct Interaction {
        sandbox::Facts
            solution;  // as of a clean ending, if the interactor rejected it while it still ran
        check::Judgement judgement;  // means nothing if the solution failed
    };
    // Runs a solution against the interactor. `files.output` is not used.
    Interaction interact(sandbox::Request solution, const check::CheckedFiles& files,
                         const std::stop_token& stop = {});
    // Of its build, which this makes if need be.
    Digest checker_key();

private:
    sandbox::Request checker_call(const check::CheckedFiles& files);
    check::Judgement judgement_of(const sandbox::Facts& checker) const;

    Engine& engine_;
    const Problem& problem_;
    Memo<std::string, compile::Program> programs_;
    Memo<std::string, Source> sources_;
    Memo<std::string, Driver> drivers_;
    Validators validators_;
};

}  // namespace judge::engine
