#pragma once

#include <memory>
#include <optional>
#include <string>

#include "check/compare.hpp"
#include "check/protocol.hpp"
#include "engine/engine.hpp"
#include "engine/harness/drivers.hpp"
#include "engine/harness/harness.hpp"
#include "engine/harness/prompts.hpp"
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
    const Driver& library(const Language& language);
    // With the problem's driver and library, as it is built.
    Source with_driver(const Source& solution);
    Source with_driver(const Source& solution, const Driver& driver);

    // Those that every test gets.
    struct CommonFiles {
        std::vector<NamedBlob> files;
        Digest hash;
    };
    const CommonFiles& common_files();

    const ResultShapes& result_shapes() {
        return result_shapes_.get(0, [&] { return result_shapes_of(problem_); });
    }

    Harness& harness() { return *harness_; }
    Validators& validators() { return validators_; }

    struct Admitted {
        Blob input;
        std::optional<Text> complaint;  // its "line N" counts as in the file that was given
    };
    // An input as a person saved it, made into what programs get. `name` is for messages.
    Admitted admit_input(const Blob& file, const std::string& name);

    // Of one of the programs, which must end with status 0.
    Blob output_of(const std::string& role, const std::optional<problem::ProgramFiles>& files,
                   const problem::Args& args, const Blob& input = {});
    Blob generate(const problem::Args& args) {
        return output_of("generator", problem_.generator, args);
    }
    // The answer to a test that is only this input. See Harness::solve().
    Blob solve(const Blob& input) { return harness_->solve({input}).answer; }

    // By the checker, or else by tokens.
    check::Judgement check(const check::CheckedFiles& files);
    // Of its build, which this makes if need be.
    Digest checker_key();
    sandbox::Request checker_call(const check::CheckedFiles& files);
    check::Judgement judgement_of(const sandbox::Facts& checker,
                                  const std::optional<problem::Args>& args) const;

private:
    Engine& engine_;
    const Problem& problem_;
    Memo<std::string, compile::Program> programs_;
    Memo<std::string, Source> sources_;
    Memo<std::string, Driver> drivers_;
    Memo<int, CommonFiles> common_files_;
    Memo<int, ResultShapes> result_shapes_;
    Validators validators_;
    std::unique_ptr<Harness> harness_;
};

}  // namespace judge::engine
