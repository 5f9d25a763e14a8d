#include "compile/compiler.hpp"

#include "base/strings.hpp"
#include "compile/bundle.hpp"
#include "compile/invocation.hpp"
#include "compile/machine_faults.hpp"

namespace judge::compile {
namespace {

constexpr const char* kBuilt = "built";
constexpr const char* kRefused = "refused";

Digest build_key(const Toolchain& toolchain, const Source& source) {
    Hasher hasher;
    hasher.add(toolchain.identity).add(source.units.size());
    for (const auto* files : {&source.units, &source.headers}) {
        for (const SourceFile& file : *files) {
            hasher.add(file.path).add(file.text);
        }
    }
    return hasher.finish();
}

// A compiler's driver words the death of a pass as its own error.
bool driver_reports(const sandbox::Facts& facts, std::string_view words) {
    for (const std::string_view line : split_lines(facts.error_output)) {
        // Quoted source is indented, and messages on the source start with its name.
        if (!line.starts_with(' ') && !line.starts_with("solution.") && contains(line, words)) {
            return true;
        }
    }
    return false;
}

// Empty if none was passed.
Text limit_passed(const sandbox::Facts& facts) {
    const sandbox::Limits& limits = kCompileLimits;
    const sandbox::Breach breach = facts.breach;
    if (breach == sandbox::Breach::kCpu || breach == sandbox::Breach::kWall) {
        return say("compile.time",
                   format_seconds(breach == sandbox::Breach::kCpu ? limits.cpu : limits.wall));
    }
    if (breach == sandbox::Breach::kMemory || breach == sandbox::Breach::kTasks ||
        driver_reports(facts, "out of memory allocating") ||
        driver_reports(facts, "virtual memory exhausted")) {
        return say("compile.memory", format_size(limits.memory));
    }
    if (breach == sandbox::Breach::kErrorOutput) {
        return say("compile.messages", format_size(limits.error_output));
    }
    if (breach != sandbox::Breach::kNone || driver_reports(facts, "File size limit exceeded") ||
        driver_reports(facts, "File too large")) {
        return say("compile.output", format_size(limits.output));
    }
    return {};
}

Build to_build(const Toolchain& toolchain, const Source& source, const Digest& key, Bundle bundle) {
    Build build{.diagnostics = source.with_own_name(bundle.notes.at(1))};
    if (bundle.notes.at(0) == kBuilt) {
        build.program.emplace(toolchain, source, key, std::move(bundle.files));
    } else {
        build.globals_too_big = contains(build.diagnostics, "relocation truncated to fit") ||
                                contains(build.diagnostics, "relocation overflow");
    }
    return build;
}

}  // namespace

const Toolchain& Compiler::toolchain(const Language& language) {
    return toolchains_.get(language.id, [&] { return find_toolchain(language, sandbox_, cache_); });
}

Build Compiler::build(const Source& source) {
    if (!source.spare_units.empty()) {
        return build_with_spare_units(source);
    }

    const Toolchain& tools = toolchain(*source.language);
    const Digest key = build_key(tools, source);
    if (source.language->compile.empty()) {
        return to_build(tools, source, key, {.notes = {kBuilt, ""}});
    }
    if (std::optional<Bundle> known = load_bundle(cache_, key)) {
        return to_build(tools, source, key, std::move(*known));
    }
    return build_once(tools, source, key);
}

sandbox::Facts Compiler::run_compiler(const Toolchain& toolchain, const Source& source) {
    const Language& language = *source.language;
    // A preamble of the language's own is needed by every build, so it pays at once.
    const bool is_given = !language.preamble.empty() && own_preambles_.get(language.id, [&] {
        return precompiler_.build(toolchain, language.preamble);
    });
    const auto units = std::ranges::count_if(source.units, [](const SourceFile& unit) {
        return !unit.path.starts_with(kSupportFolder);
    });
    const std::optional<Precompiled> header =
        is_given ? precompiler_.find(toolchain, language.preamble)
        : language.precompile.empty() || units != 1
            ? std::nullopt
            : precompiler_.find(toolchain, preamble_of(source.units.front().text));
    if (header) {
        sandbox::Request request = build_request(toolchain, language.compile, source,
                                                 {"-include", std::string(kPreambleFile)});
        header->add_to(request);
        sandbox::Facts facts = sandbox_.run(std::move(request));
        // Wherever the header shows, or may be to blame, a plain build has the last word.
        if (!contains(facts.error_output, kPreambleFile) && !contains(facts.error_output, "PCH") &&
            !contains(facts.error_output, "internal compiler error")) {
            return facts;
        }
    }
    return sandbox_.run(build_request(toolchain, language.compile, source));
}

Build Compiler::build_once(const Toolchain& toolchain, const Source& source, const Digest& key) {
    sandbox::Facts facts = compile_fairly([&] { return run_compiler(toolchain, source); });
    const bool built = facts.exited_with(0);
    const std::string said = facts.output.text(16 * kKiB) + facts.error_output;
    if (!built) {
        // Not cached: on a quieter or faster machine it may fit.
        if (Text limit = limit_passed(facts); !limit.empty()) {
            return {.diagnostics = source.with_own_name(facts.error_output),
                    .limit = std::move(limit)};
        }
        if (blames_machine(facts)) {
            prove_toolchain(toolchain, sandbox_);  // again, since the machine may have changed
            return to_build(toolchain, source, key, {.notes = {kRefused, said}});
        }
        // A broken compiler refuses everything, which is not the source's fault.
        proven_.get(source.language->id, [&] {
            prove_toolchain(toolchain, sandbox_);
            return true;
        });
    }
    Bundle bundle{.notes = {built ? kBuilt : kRefused, said}};
    if (built) {
        bundle.files = std::move(facts.files);
    }
    store_bundle(cache_, key, bundle);
    return to_build(toolchain, source, key, std::move(bundle));
}

}  // namespace judge::compile
