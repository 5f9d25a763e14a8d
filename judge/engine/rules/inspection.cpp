#include "engine/rules/inspection.hpp"

#include "base/strings.hpp"
#include "compile/invocation.hpp"
#include "compile/machine_faults.hpp"

namespace judge::engine {
namespace {

[[noreturn]] void fail_to_inspect(const sandbox::Facts& facts) {
    const std::string said =
        facts.error_output.empty() ? facts.output.text(2 * kKiB) : facts.error_output;
    throw JudgeError(say("rules.failed", facts.breach != sandbox::Breach::kNone
                                             ? say("rules.limit")
                                             : Text(trim(said).substr(0, 2 * kKiB))));
}

}  // namespace

Inspection::Inspection(Engine& engine, const compile::Program& program)
    : engine_(engine), program_(program) {
    for (const auto* files : {&source().units, &source().headers}) {
        for (const compile::SourceFile& file : *files) {
            if (!file.is_provided) {
                own_files_.push_back(&file);
            }
        }
    }
}

sandbox::Request Inspection::request(const compile::Command& arguments) const {
    sandbox::Request request = compile::build_request(toolchain(), {"{tool}"}, source());
    request.command.insert(request.command.end(), arguments.begin(), arguments.end());
    // Whatever could be built in time must be inspected in time.
    request.limits.cpu *= 3;
    request.limits.wall *= 3;
    return request;
}

sandbox::Facts Inspection::try_to_run(const sandbox::Request& request) const {
    sandbox::Facts facts = compile::compile_fairly([&] { return engine_.sandbox.run(request); });
    if (!facts.exited_with(0) && (!facts.exited_with(1) || compile::blames_machine(facts))) {
        fail_to_inspect(facts);
    }
    return facts;
}

sandbox::Facts Inspection::run(const sandbox::Request& request) const {
    sandbox::Facts facts = try_to_run(request);
    if (!facts.exited_with(0)) {
        fail_to_inspect(facts);
    }
    return facts;
}

std::string Inspection::file_of(const sandbox::Facts& facts, std::string_view name) {
    const Blob* file = find_blob(facts.files, name);
    if (file == nullptr) {
        throw JudgeError(say("rules.failed", say("rules.no_report", name)));
    }
    return file->text();
}

}  // namespace judge::engine
