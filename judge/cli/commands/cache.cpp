#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>

#include "base/strings.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "report/json_report.hpp"
#include "report/terminal/table.hpp"

namespace judge::cli {
namespace {

Json usage_json(const Cache::Usage& usage) {
    return {{"entries", usage.entries}, {"bytes", usage.size}};
}

int show_cache(Context& context, const Arguments& /*arguments*/) {
    const Cache cache = Cache::from_environment();
    const Cache::Usage total = cache.total_usage();
    Json kinds = Json::object();
    report::Table table({{say("column.kind")},
                         {say("column.entries"), report::Align::kRight},
                         {say("column.size"), report::Align::kRight}});
    for (const auto& [kind, usage] : cache.usage_by_kind()) {
        kinds[kind] = usage_json(usage);
        table.add({{kind}, {Text(usage.entries)}, {format_size(usage.size)}});
    }

    report::Terminal& out = context.out();
    if (context.options().json) {
        Json json = usage_json(total);
        json.update({{"schema", report::kReportSchema},
                     {"folder", cache.folder().string()},
                     {"limit_bytes", cache.size_limit()},
                     {"kinds", kinds}});
        out.print_json(json);
        return kExitSuccess;
    }
    out.print(say("cache.usage", cache.folder().string(), format_size(total.size),
                  format_size(cache.size_limit())));
    if (total.entries != 0) {
        out.write("\n" + table.render(out.display(), 2));
    }
    return kExitSuccess;
}

int clear_cache(Context& context, const Arguments& /*arguments*/) {
    const Cache cache = Cache::from_environment();
    const Cache::Usage before = cache.total_usage();
    cache.shrink_to(0);
    if (const size_t left = cache.total_usage().entries; left != 0) {
        throw JudgeError(say("cache.not_cleared", cache.folder().string(), left));
    }
    if (context.options().json) {
        context.out().print_json({{"schema", report::kReportSchema},
                                  {"folder", cache.folder().string()},
                                  {"removed", usage_json(before)}});
    } else {
        context.out().print(
            say("cache.cleared", cache.folder().string(), format_size(before.size)));
    }
    return kExitSuccess;
}

void warm_variant(Engine& engine, const Language* variant, const compile::Preamble& preamble) try {
    if (variant != nullptr && !variant->precompile.empty()) {
        engine.compiler.precompiler().build(engine.compiler.toolchain(*variant), preamble);
    }
} catch (const JudgeError&) {
    // Without the sanitizers' runtime, or libdw, there are no such builds to speed up.
}

int warm_cache(Context& context, const Arguments& arguments) {
    const compile::Preamble preamble = arguments.has("HEADER")
                                           ? arguments.all("HEADER")
                                           : compile::Preamble{std::string(compile::kEveryHeader)};
    for (const std::string& header : preamble) {
        if (!compile::is_standard_header(header) && header != compile::kLeanHeader) {
            throw UserError(say("cache.not_standard", header));
        }
    }
    Engine& engine = context.engine();
    const std::string name = arguments.find("--language").value_or("cpp");
    const Language* language = engine.languages.named(name);
    if (language == nullptr || language->precompile.empty()) {
        throw UserError(say("cache.no_precompiling", name));
    }
    const compile::Toolchain& toolchain = engine.compiler.toolchain(*language);
    const UniqueFd turn(::open(engine.cache.folder().c_str(), O_RDONLY | O_CLOEXEC));
    if (arguments.has("--if-idle") && ::flock(turn.get(), LOCK_EX | LOCK_NB) != 0) {
        return kExitSuccess;
    }
    const std::string headers = fmt::format("<{}>", fmt::join(preamble, "> <"));
    std::vector<compile::Preamble> wanted{preamble};
    if (preamble.front() == compile::kEveryHeader && !arguments.has("--if-idle")) {
        wanted.push_back({std::string(compile::kLeanHeader)});
    }
    for (const compile::Preamble& one : wanted) {
        if (!engine.compiler.precompiler().build(toolchain, one)) {
            throw UserError(say("cache.not_precompiled", headers));
        }
        warm_variant(engine, language->traced.get(), one);
        warm_variant(engine, language->checked.get(), one);
    }
    if (context.options().json) {
        context.out().print_json({{"schema", report::kReportSchema}, {"headers", preamble}});
    } else {
        context.out().print(say("cache.warm", headers));
    }
    return kExitSuccess;
}

}  // namespace

CommandSpec cache_command() {
    return {
        .name = "cache",
        .help = say("help.cache"),
        .subcommands = {{.name = "show", .help = say("help.cache.show"), .run = show_cache},
                        {.name = "clear", .help = say("help.cache.clear"), .run = clear_cache},
                        {.name = "warm",
                         .help = say("help.cache.warm"),
                         .positionals = {{"HEADER", say("help.cache.warm.headers"), Count::kAny}},
                         .options = {{"--language", "LANGUAGE", say("help.cache.warm.language")}},
                         .flags = {{"--if-idle", say("help.cache.warm.if_idle")}},
                         .run = warm_cache}},
        .run = show_cache};
}

}  // namespace judge::cli
