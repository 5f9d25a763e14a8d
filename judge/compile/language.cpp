#include "compile/language.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/resources.hpp"
#include "base/strings.hpp"
#include "compile/framework.hpp"

namespace judge::compile {

Resources language_files();

namespace {

// The same language, built for another purpose.
std::shared_ptr<const Language> read_variant(const Settings& row, const char* name,
                                             Language language) {
    if (!row.has(name)) {
        return nullptr;
    }
    const Settings changes = row.object(name);
    changes.allow_only({"support", "prepare", "compile", "precompile", "optional_flags", "run",
                        "environment", "preamble", "memory"});
    language.id += std::string(" (") + name + ")";
    language.support = changes.get_or<std::vector<std::string>>("support", {});
    language.prepare = changes.get_or<Command>("prepare", {});
    language.compile = changes.get<Command>("compile");
    language.precompile = changes.get_or<Command>("precompile", {});
    language.optional_flags = changes.get_or<std::vector<Command>>("optional_flags", {});
    language.run = changes.get_or("run", language.run);
    language.environment = changes.get_or("environment", language.environment);
    language.row_hash = key_of(language.row_hash, language.id);
    language.rules_hash = language.row_hash;
    language.preamble = changes.get_or<std::vector<std::string>>("preamble", {});
    language.checked = language.switched = language.traced = nullptr;
    if (language.run.empty()) {
        changes.fail("\"run\" must not be empty");
    }
    language.checked = language.memory = read_variant(changes, "memory", language);
    return std::make_shared<const Language>(std::move(language));
}

Language read_language(const Settings& row) {
    row.allow_only({"id",
                    "name",
                    "extensions",
                    "packages",
                    "probe",
                    "support",
                    "prepare",
                    "compile",
                    "precompile",
                    "optional_flags",
                    "run",
                    "interpreted",
                    "hello",
                    "time_factor",
                    "memory_factor",
                    "stack_overflow_signs",
                    "out_of_memory_signs",
                    "exception_sign",
                    "environment",
                    "checked",
                    "switched",
                    "traced",
                    "memory",
                    "unit_tests",
                    "fork_server",
                    "archive"});
    using Words = std::vector<std::string>;
    constexpr double kMaxFactor = 100;
    Language language{.id = row.get<std::string>("id"),
                      .name = row.get<std::string>("name"),
                      .extensions = row.get<Words>("extensions"),
                      .packages = row.get_or<std::string>("packages", ""),
                      .probe = row.get<std::string>("probe"),
                      .support = row.get_or<Words>("support", {}),
                      .prepare = row.get_or<Command>("prepare", {}),
                      .compile = row.get_or<Command>("compile", {}),
                      .precompile = row.get_or<Command>("precompile", {}),
                      .optional_flags = row.get_or<std::vector<Command>>("optional_flags", {}),
                      .run = row.get<Command>("run"),

                      .environment = row.get_or<Words>("environment", {}),
                      .interpreted = row.get_or("interpreted", !row.has("compile")),
                      .hello = row.get<std::string>("hello"),
                      .time_factor = row.number_or("time_factor", 1, kMaxFactor, 1),
                      .memory_factor = row.number_or("memory_factor", 1, kMaxFactor, 1),
                      .stack_overflow_signs = row.get_or<Words>("stack_overflow_signs", {}),
                      .out_of_memory_signs = row.get_or<Words>("out_of_memory_signs", {}),
                      .exception_sign = row.get_or<std::string>("exception_sign", ""),
                      .row_hash = hash_of(row.dump())};
    language.rules_hash =
        key_of(language.id, language.probe, language.compile, language.run, language.environment);
    if (row.has("fork_server")) {
        const Settings server = row.object("fork_server");
        server.allow_only({"support", "run"});
        language.fork_server = {server.get<Words>("support"), server.get<Command>("run")};
    }
    if (row.has("archive")) {
        const Settings archive = row.object("archive");
        archive.allow_only({"support", "prepare", "flags"});
        language.archive = {archive.get_or<Words>("support", {}), archive.get<Command>("prepare"),
                            archive.get<Command>("flags")};
    }
    if (language.extensions.empty() || language.run.empty()) {
        row.fail("\"extensions\" and \"run\" must not be empty");
    }
    for (const std::string& extension : language.extensions) {
        if (!extension.starts_with('.') || contains(extension, "/")) {
            row.fail("an extension looks like \".rb\", not \"" + extension + "\"");
        }
    }
    language.checked = read_variant(row, "checked", language);
    language.switched = read_variant(row, "switched", language);
    language.traced = read_variant(row, "traced", language);
    language.memory = read_variant(row, "memory", language);
    const std::shared_ptr<const Language> for_gtest = read_variant(row, "unit_tests", language);
    const Language plain = language;
    for (const Framework& framework : frameworks()) {
        if (std::ranges::count(language.extensions, framework.extension) != 0) {
            language.labs[framework.id] = std::make_shared<const Language>(with_framework(
                for_gtest && framework.id == "gtest" ? *for_gtest : plain, framework));
        }
    }
    return language;
}

void add_rows(std::vector<Language>& rows, const Settings& file) {
    file.allow_only({"schema", "languages"});
    file.require_schema(1);
    for (const Settings& row : file.objects("languages")) {
        Language language = read_language(row);
        const auto same = std::ranges::find(rows, language.id, &Language::id);
        (same == rows.end() ? rows.emplace_back() : *same) = std::move(language);
    }
}

}  // namespace

Languages::Languages(const fs::path& course_root) {
    constexpr const char* kFile = "languages.json";
    add_rows(rows_, Settings(Json::parse(find_resource(language_files(), kFile)), kFile));
    if (!course_root.empty() && fs::exists(course_root / kFile)) {
        add_rows(rows_, Settings::load(course_root / kFile));
    }
}

const Language* Languages::named(std::string_view name) const {
    const std::string wanted = to_lower(name);
    for (const Language& language : rows_) {
        if (wanted == to_lower(language.id) || wanted == to_lower(language.name) ||
            wanted == replace_all(to_lower(language.name), " ", "")) {
            return &language;
        }
    }
    return of_file((name.starts_with('.') ? "file" : "file.") + wanted);
}

const Language* Languages::of_file(const fs::path& file) const {
    // The exact spelling comes first, because ".C" is C++ and ".c" is C.
    const std::string extension = file.extension().string();
    for (const std::string& wanted : {extension, to_lower(extension)}) {
        // From the end, so that a course's own row wins.
        const auto row = std::find_if(rows_.rbegin(), rows_.rend(), [&](const Language& language) {
            return std::ranges::count(language.extensions, wanted) != 0;
        });
        if (row != rows_.rend()) {
            return &*row;
        }
    }
    return nullptr;
}

}  // namespace judge::compile
