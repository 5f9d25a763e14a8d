#include "compile/invocation.hpp"

#include "base/strings.hpp"

namespace judge::compile {

Command expand(const Command& pattern, const Placeholders& values) {
    Command command;
    for (std::string word : pattern) {
        if (const auto whole = values.find(word); whole != values.end()) {
            command.insert(command.end(), whole->second.begin(), whole->second.end());
            continue;
        }
        for (const auto& [placeholder, words] : values) {
            word = replace_all(word, placeholder, words.empty() ? "" : words.front());
        }
        command.push_back(std::move(word));
    }
    return command;
}

sandbox::Request toolchain_request(const Toolchain& toolchain, const Command& pattern,
                                   Placeholders values) {
    values["{tool}"] = {toolchain.tool};
    values["{optional}"] = toolchain.optional_flags;
    return {.command = expand(pattern, values),
            .environment = {"PATH=" + toolchain.search_path},
            .readable = toolchain.readable};
}

sandbox::Request build_request(const Toolchain& toolchain, const Command& pattern,
                               const Source& source, const Command& preamble_flags) {
    Command units;
    for (const SourceFile& unit : source.units) {
        units.push_back(unit.path);
    }
    sandbox::Request request = toolchain_request(
        toolchain, pattern, {{"{sources}", units}, {"{preamble}", preamble_flags}});
    // English messages, which the judge reads too, with the source's own characters in them.
    request.environment.emplace_back("LC_ALL=C.UTF-8");
    request.files = toolchain.support;
    if (const auto tool = std::ranges::find(request.command, toolchain.tool);
        tool != request.command.end() && !toolchain.archive.empty()) {
        const Command& flags = toolchain.language->archive.flags;
        request.command.insert(tool + 1, flags.begin(), flags.end());
        request.links.push_back({std::string(kSupportFolder) + "archive", toolchain.archive});
    }
    for (const auto* files : {&source.units, &source.headers}) {
        for (const SourceFile& file : *files) {
            request.files.push_back({file.path, Blob::of(file.text)});
        }
    }
    request.collect = "out";
    request.policy = sandbox::Policy::kTool;
    request.limits = kCompileLimits;
    return request;
}

}  // namespace judge::compile
