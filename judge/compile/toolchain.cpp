#include "compile/toolchain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/resources.hpp"
#include "base/strings.hpp"
#include "compile/bundle.hpp"
#include "compile/framework.hpp"
#include "compile/invocation.hpp"
#include "compile/probe.hpp"
#include "compile/program.hpp"
#include "sandbox/host_limits.hpp"

namespace judge::compile {

Resources language_files();

namespace {

constexpr sandbox::Limits kHelloLimits{.cpu = 20s, .wall = 40s, .memory = 512 * kMiB};
constexpr Bytes kProbeAddressSpace = 3 * kGiB / 2;

sandbox::Facts run_or_fail(const Toolchain& toolchain, Sandbox& sandbox, sandbox::Request request) {
    sandbox::Facts facts = sandbox.run(std::move(request));
    if (!facts.exited_with(0)) {
        Text message = say("toolchain.broken", toolchain.language->name, toolchain.tool,
                           trim(facts.error_output + facts.output.text(kKiB)));
        for (const sandbox::Shortage& shortage :
             sandbox::shortages_for(kCompileLimits, sandbox::Policy::kTool)) {
            message = message + "\n" + shortage.message;
        }
        throw JudgeError(message);
    }
    return facts;
}

std::vector<NamedBlob> built_in_support(const std::vector<std::string>& names) {
    std::vector<NamedBlob> files;
    files.reserve(names.size());
    for (const std::string& name : names) {
        files.push_back({"support/" + name, Blob::of(find_resource(language_files(), name))});
    }
    return files;
}

void add_prepared(Toolchain& toolchain, std::vector<NamedBlob> made) {
    for (NamedBlob& file : made) {
        file.name.insert(0, kSupportFolder);
        std::erase_if(toolchain.support,
                      [&](const NamedBlob& old) { return old.name == file.name; });
        toolchain.support.push_back(std::move(file));
    }
}

// What `command` makes of the built-in files named, which `toolchain` has among its own. It may
// take many seconds, so a language's variants share it.
std::vector<NamedBlob> prepared_once(const Toolchain& toolchain, const Command& command,
                                     const std::vector<std::string>& names,
                                     const Digest& installation, Sandbox& sandbox,
                                     const Cache& cache) {
    Hasher hasher;
    hasher.add(installation).add(toolchain.tool).add(command);
    for (const std::string& name : names) {
        hasher.add(find_resource(language_files(), name));
    }
    const Digest key = hasher.finish();
    if (std::optional<Bundle> known = load_bundle(cache, key)) {
        return std::move(known->files);
    }
    sandbox::Request request = build_request(toolchain, command, {});
    request.limits.cpu *= 4;
    request.limits.wall *= 4;
    const Bundle made{.files = run_or_fail(toolchain, sandbox, std::move(request)).files};
    store_bundle(cache, key, made);
    return made.files;
}

// Empty if it cannot be made, as with another kind of JVM.
Blob archive_of(Toolchain maker, const Digest& installation, Sandbox& sandbox,
                const Cache& cache) try {
    const auto& [support, prepare, flags] = maker.language->archive;
    if (prepare.empty()) {
        return {};
    }
    maker.support = built_in_support(support);
    const std::vector<NamedBlob> made =
        prepared_once(maker, prepare, support, installation, sandbox, cache);
    return made.empty() ? Blob() : made.front().content;
} catch (const JudgeError&) {
    return {};
}

void prepare_support(Toolchain& toolchain, const Digest& installation, Sandbox& sandbox,
                     const Cache& cache) {
    const Language& language = *toolchain.language;
    toolchain.support = built_in_support(language.support);
    if (!language.prepare.empty()) {
        add_prepared(
            toolchain,
            run_or_fail(toolchain, sandbox, build_request(toolchain, language.prepare, {})).files);
    }
    if (const Framework* framework = language.framework;
        framework != nullptr && !framework->prepare.empty()) {
        add_prepared(toolchain, prepared_once(toolchain, framework->prepare, framework->support,
                                              installation, sandbox, cache));
    }
}

// Settles on the first tool, with the first set of optional flags, that passes the proof.
void choose_tool_and_flags(Toolchain& toolchain, const Installation& installation, Sandbox& sandbox,
                           const Cache& cache) {
    std::vector<Command> flag_sets = toolchain.language->optional_flags;
    flag_sets.emplace_back();
    std::exception_ptr failure;
    for (const std::string& tool : installation.tools) {
        for (const Command& flags : flag_sets) {
            try {
                toolchain.tool = tool;
                toolchain.optional_flags = flags;

                prepare_support(toolchain, installation.hash, sandbox, cache);
                prove_toolchain(toolchain, sandbox);
                return;
            } catch (const JudgeError&) {
                failure = std::current_exception();
            }
        }
    }
    std::rethrow_exception(failure);
}

}  // namespace

std::string Toolchain::flags() const {
    const Command& pattern = language->interpreted ? language->run : language->compile;
    return fmt::to_string(
        fmt::join(toolchain_request(*this, pattern, {{"{preamble}", {}}}).command, " "));
}

Toolchain find_toolchain(const Language& language, Sandbox& sandbox, const Cache& cache) {
    const Installation installation = probe_installation(language);
    if (installation.tools.empty()) {
        if (sandbox::address_space_limit() <
            kProbeAddressSpace) {  // it may be there, and unable to start
            sandbox::require_ample_limits(kCompileLimits, sandbox::Policy::kTool);
        }
        throw MissingToolchain(language.packages.empty()
                                   ? say("toolchain.missing", language.name)
                                   : say("toolchain.install", language.name, language.packages));
    }
    Hasher inputs;
    inputs.add(installation.hash).add(language.row_hash);
    for (const std::string& name : language.support) {
        inputs.add(find_resource(language_files(), name));
    }
    const Digest inputs_hash = inputs.finish();

    Toolchain toolchain{.language = &language,
                        .version = installation.version,
                        .readable = installation.readable,
                        .search_path = installation.search_path};
    // A runtime that worked yesterday may not even start in less address space.
    const Digest key = key_of("toolchain", inputs_hash, sandbox::name_of(sandbox.isolation()),
                              sandbox::address_space_limit());
    if (std::optional<Bundle> known = load_bundle(cache, key)) {
        toolchain.tool = known->notes.at(0);
        toolchain.optional_flags = split_words(known->notes.at(1));
        toolchain.support = std::move(known->files);

    } else {
        choose_tool_and_flags(toolchain, installation, sandbox, cache);
        const std::string flags = fmt::to_string(fmt::join(toolchain.optional_flags, " "));
        store_bundle(cache, key, {{toolchain.tool, flags}, toolchain.support});
    }
    toolchain.archive = archive_of(toolchain, installation.hash, sandbox, cache);
    toolchain.fork_server = {toolchain_request(toolchain, language.fork_server.run, {}).command,
                             built_in_support(language.fork_server.support)};
    toolchain.identity = key_of(inputs_hash, toolchain.tool, toolchain.optional_flags);
    return toolchain;
}

void prove_toolchain(const Toolchain& toolchain, Sandbox& sandbox) {
    const Language& language = *toolchain.language;
    const Source hello{.language = &language,
                       .units = {{"solution" + language.extensions.front(), language.hello}}};
    std::vector<NamedBlob> built;
    if (!language.compile.empty()) {
        built = run_or_fail(toolchain, sandbox, build_request(toolchain, language.compile, hello))
                    .files;
    }
    const Program program(toolchain, hello, "", std::move(built));
    const std::string said =
        run_or_fail(toolchain, sandbox, program.request(kHelloLimits)).output.text(kKiB);
    if (trim(said) != "hello") {
        throw JudgeError(say("toolchain.broken", language.name, toolchain.tool,
                             "its hello program printed: " + said));
    }
}

}  // namespace judge::compile
