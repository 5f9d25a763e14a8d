#include "compile/framework.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/resources.hpp"
#include "base/strings.hpp"

namespace judge::compile {

Resources language_files();

namespace {

constexpr const char* kFrameworkFile = "frameworks.json";

Framework read_framework(const Settings& row) {
    row.allow_only({"id", "name", "extension", "packages", "probe", "compile", "run", "compiler",
                    "support", "prepare", "preamble", "flags", "link", "replaces", "shares_process",
                    "start_s", "switched", "traced"});
    // No mark depends on it, so stored results outlast a change to it.
    Json marking = Json::parse(row.dump());
    marking.erase("traced");
    const auto words = [&](const char* key) { return row.get_or<Command>(key, {}); };
    return {.id = row.get<std::string>("id"),
            .name = row.get<std::string>("name"),
            .extension = row.get<std::string>("extension"),
            .packages = row.get<std::string>("packages"),
            .probe = row.get<std::string>("probe"),
            .compile = words("compile"),
            .run = words("run"),
            .compiler = words("compiler"),
            .support = words("support"),
            .prepare = words("prepare"),
            .preamble = words("preamble"),
            .flags = words("flags"),
            .link = words("link"),
            .replaces = words("replaces"),
            .shares_process = row.get_or("shares_process", false),
            .start = from_seconds(row.get_or("start_s", 0.0)),
            .row_hash = hash_of(marking.dump())};
}

Json framework_file() {
    return Json::parse(find_resource(language_files(), kFrameworkFile));
}

// Its row with the keys under the variant's name in place of its own. Null if it has none.
const Framework* row_for_variant(const Framework& framework, const std::string& variant) {
    using Rows = std::map<std::pair<std::string, std::string>, Framework>;
    static const Rows rows = [] {
        Rows read;
        const Json file = framework_file();
        for (const Json& plain : file.at("frameworks")) {
            for (const char* name : {"switched", "traced"}) {
                if (plain.contains(name)) {
                    Json row = plain;
                    row.update(plain.at(name));
                    read.emplace(Rows::key_type(row.at("id").get<std::string>(), name),
                                 read_framework(Settings(row, kFrameworkFile)));
                }
            }
        }
        return read;
    }();
    const auto found = rows.find({framework.id, variant});
    return found != rows.end() ? &found->second : nullptr;
}

void append_words(Command& command, const Command& words) {
    if (!command.empty()) {
        command.insert(command.end(), words.begin(), words.end());
    }
}

}  // namespace

const std::vector<Framework>& frameworks() {
    static const std::vector<Framework> rows = [] {
        const Settings file(framework_file(), kFrameworkFile);
        std::vector<Framework> read;
        std::ranges::transform(file.objects("frameworks"), std::back_inserter(read),
                               read_framework);
        return read;
    }();
    return rows;
}

const Framework* framework_named(std::string_view id) {
    const auto found = std::ranges::find(frameworks(), id, &Framework::id);
    return found != frameworks().end() ? &*found : nullptr;
}

Language with_framework(Language language, const Framework& framework) {
    language.framework = &framework;
    language.id += " with " + framework.id;
    language.name = framework.name;
    language.packages = trim(language.packages + " " + framework.packages);
    language.probe = replace_all(framework.probe, "{probe}", language.probe);
    language.row_hash = key_of(language.row_hash, framework.row_hash);
    language.rules_hash = language.row_hash;
    for (const std::string& name : framework.support) {
        if (std::ranges::count(language.support, name) == 0) {
            language.support.push_back(name);
        }
    }
    language.preamble = framework.preamble;
    language.compile = framework.compile.empty() ? language.compile : framework.compile;
    language.run = framework.run.empty() ? language.run : framework.run;
    if (const auto tool = std::ranges::find(language.compile, "{tool}");
        tool != language.compile.end() && !framework.compiler.empty()) {
        language.compile.insert(language.compile.erase(tool), framework.compiler.begin(),
                                framework.compiler.end());
    }
    append_words(language.compile, framework.flags);
    append_words(language.compile, framework.link);
    append_words(language.precompile, framework.flags);
    language.labs.clear();
    const auto lay_over = [](std::shared_ptr<const Language>& variant, const Framework* row) {
        variant = variant && row != nullptr
                      ? std::make_shared<const Language>(with_framework(*variant, *row))
                      : nullptr;
    };
    // A variant starts the program in a way of its own, which a framework's `run` would undo.
    const Framework* for_variants = framework.run.empty() ? &framework : nullptr;
    lay_over(language.checked, for_variants);
    lay_over(language.memory, for_variants);
    lay_over(language.traced,
             for_variants != nullptr ? for_variants : row_for_variant(framework, "traced"));
    lay_over(language.switched,
             for_variants != nullptr ? for_variants : row_for_variant(framework, "switched"));
    return language;
}

}  // namespace judge::compile
