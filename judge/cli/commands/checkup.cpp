#include "cli/commands/checkup.hpp"

#include <map>

#include "base/strings.hpp"
#include "check/compare.hpp"
#include "compile/framework.hpp"
#include "compile/invocation.hpp"
#include "engine/harness/test_runner.hpp"
#include "problem/course/manifest.hpp"
#include "sandbox/host_limits.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view kAdder = R"(#include <cstdio>
int main() {
    int a = 0, b = 0;
    if (std::scanf("%d %d", &a, &b) == 2) std::printf("%d\n", a + b);
}
)";

// `examine` sets the health and the detail. If it throws, the health stays as it was.
template <typename Examine>
Checkup attempt_checkup(Checkup checkup, Examine examine) {
    try {
        examine(checkup);
    } catch (const std::exception& error) {
        checkup.detail = text_of(error);
    }
    return checkup;
}

bool sandbox_reads_outside_file(Sandbox& sandbox) {
    const std::string token = random_token();
    // Readable by every user, so that only the sandbox stands in the way.
    StagedFile bait(fs::temp_directory_path() / "judge-doctor");
    checked(::fchmod(bait.fd(), 0644), "make a file readable");
    bait.append(token);
    // Its input comes first, to show that the program did run.
    const sandbox::Facts facts =
        sandbox.run({.command = {"/bin/cat", "-", fs::read_symlink(path_of_fd(bait.fd()))},
                     .input = Blob::of("ran ")});
    const std::string output = facts.output.text();
    if (!output.starts_with("ran ")) {
        throw JudgeError(say("doctor.probe_failed", facts.error_output));
    }
    return contains(output, token);
}

}  // namespace

Checkup check_isolation(const Sandbox& sandbox) {
    const sandbox::Isolation level = sandbox.isolation();
    Text detail = say("doctor.level." + std::string(sandbox::name_of(level)));
    for (const auto& [better, reason] : sandbox.failed_levels()) {
        detail = detail + "\n" + say("isolation.failed", sandbox::name_of(better), reason);
    }
    return {"isolation", say("doctor.isolation"),
            level == sandbox::Isolation::kNone ? Health::kWarning : Health::kGood, detail};
}

Checkup check_confinement(Sandbox& sandbox) {
    return attempt_checkup({"confinement", say("doctor.confinement")}, [&](Checkup& checkup) {
        const bool leaks = sandbox_reads_outside_file(sandbox);
        checkup.detail = say(leaks ? "doctor.leaks" : "doctor.confined");
        checkup.health = !leaks                                             ? Health::kGood
                         : sandbox.isolation() == sandbox::Isolation::kNone ? Health::kWarning
                                                                            : Health::kBad;
    });
}

Checkup check_host_limits() {
    std::map<sandbox::HostLimit, Text> findings;
    // A usual problem's limits, with what Java and Python get on top.
    for (const auto& [limits, policy] :
         {std::pair(sandbox::Limits{.memory = 512 * kMiB}, sandbox::Policy::kSolution),
          {compile::kCompileLimits, sandbox::Policy::kTool}}) {
        for (const sandbox::Shortage& shortage : sandbox::shortages_for(limits, policy)) {
            findings.emplace(shortage.limit, shortage.message);
        }
    }
    // The built-in languages make stacks of their own.
    const bool is_bad = findings.size() > findings.count(sandbox::HostLimit::kStack);
    if (sandbox::address_space_limit() != std::numeric_limits<Bytes>::max() && !is_bad) {
        findings.emplace(sandbox::HostLimit::kAddressSpace, say("doctor.no_sanitizers"));
    }
    if (findings.empty()) {
        return {"limits", say("doctor.limits"), Health::kGood, say("doctor.limits_ample")};
    }
    Text detail;
    for (const auto& [limit, message] : findings) {
        detail = detail + (detail.empty() ? "" : "\n") + message;
    }
    return {"limits", say("doctor.limits"), is_bad ? Health::kBad : Health::kWarning, detail};
}

Checkup check_scratch(Sandbox& sandbox) {
    return attempt_checkup({"scratch", say("doctor.scratch")}, [&](Checkup& checkup) {
        // The sandbox examines the disk when a build fails.
        sandbox.run({.command = {"/bin/false"},
                     .collect = "out",
                     .policy = sandbox::Policy::kTool,
                     .limits = compile::kCompileLimits});
        checkup.health = Health::kGood;
        checkup.detail = say("doctor.scratch_room", format_size(compile::kCompileLimits.scratch));
    });
}

Checkup check_verdicts(Engine& engine) {
    return attempt_checkup({"verdicts", say("doctor.verdicts")}, [&](Checkup& checkup) {
        const compile::Build build = engine.compiler.build(
            compile::source_from_bytes("adder.cpp", kAdder, engine.languages));
        if (!build.program) {
            throw JudgeError(say("doctor.probe_failed", build.diagnostics + build.limit));
        }
        Revision revision(engine, {.limits = {.time = 2s, .memory = 256 * kMiB}});
        const engine::TestRun trial =
            revision.admit(*build.program)->attempt({Blob::of("20 22\n"), Blob::of("42\n")});
        const Blob output = trial.evidence.value_or(engine::Evidence()).output();
        if (trial.result.verdict != Verdict::kAC ||
            check::compare(output, Blob::of("41\n"), {}).accepted) {
            throw JudgeError(say("doctor.probe_failed", trial.result.message + output.text(kKiB)));
        }
        checkup.health = Health::kGood;
        checkup.detail = say("doctor.judged");
    });
}

std::vector<const Language*> languages_of_labs(const Course& course, const Languages& languages) {
    std::set<const Language*> used;
    for (const std::string& id : course.problem_ids()) {
        try {
            const compile::Framework* framework =
                problem::read_problem_folder(course.root() / "problems" / id).lab.framework;
            const Language* language =
                framework != nullptr ? languages.of_file("test" + framework->extension) : nullptr;
            if (language != nullptr && language->labs.contains(framework->id)) {
                used.insert(language->labs.at(framework->id).get());
            }
        } catch (const Error&) {
            // A package has no framework, and `judge all` tells of a broken problem.
        }
    }
    std::vector<const Language*> sorted(used.begin(), used.end());
    std::ranges::sort(sorted, {}, &Language::id);
    return sorted;
}

std::vector<Checkup> check_toolchains(Engine& engine, const Course* course) {
    std::vector<const Language*> languages;
    for (const Language& language : engine.languages.all()) {
        languages.push_back(&language);
    }
    if (course != nullptr) {
        std::ranges::copy(languages_of_labs(*course, engine.languages),
                          std::back_inserter(languages));
    }
    std::vector<Checkup> checkups(languages.size());
    parallel_for(languages.size(), engine.options.jobs, [&](size_t i) {
        const Language& language = *languages[i];
        const bool is_lab = language.framework != nullptr;
        const Health if_missing = i == 0 || is_lab ? Health::kBad : Health::kWarning;
        const std::string& id = is_lab ? language.framework->id : language.id;
        checkups[i] = attempt_checkup({id, language.name, if_missing}, [&](Checkup& c) {
            const compile::Toolchain& toolchain = engine.compiler.toolchain(language);
            compile::prove_toolchain(toolchain, engine.sandbox);  // the cache may know a better day
            c.health = Health::kGood;
            c.detail = is_lab ? say("lab_doctor.works", toolchain.version) : toolchain.version;
        });
    });
    return checkups;
}

Checkup check_cache(const Cache& cache) {
    return attempt_checkup({"cache", say("doctor.cache"), Health::kWarning}, [&](Checkup& checkup) {
        const std::string folder = cache.folder().string();
        const std::string token = random_token();
        cache.put_text("doctor", key_of("probe"), token);
        if (cache.get_text("doctor", key_of("probe")) != token) {
            throw JudgeError(say("doctor.cache_unwritable", folder));
        }
        checkup.health = Health::kGood;
        checkup.detail = say("cache.usage", folder, format_size(cache.total_usage().size),
                             format_size(cache.size_limit()));
    });
}

}  // namespace judge::cli
