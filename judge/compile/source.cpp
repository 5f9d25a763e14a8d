#include "compile/source.hpp"

#include "base/error.hpp"
#include "base/resources.hpp"
#include "base/strings.hpp"

namespace judge::compile {

Resources language_files();

const Language& language_of(const std::string& name, const Languages& languages) {
    if (const Language* language = languages.of_file(name)) {
        return *language;
    }
    std::string known;
    for (const Language& language : languages.all()) {
        known += (known.empty() ? "" : ", ") + language.extensions.front();
    }
    throw UserError(say("source.unknown_language", name, known));
}

std::string Source::with_own_name(std::string_view message) const {
    std::string named(message);
    bool is_named_by_problem = false;
    for (const auto* files : {&units, &headers}) {
        for (const SourceFile& file : *files) {
            if (!file.own_name.empty()) {
                const std::string path = fs::path(file.path).lexically_normal();
                named = replace_all(replace_all(named, std::string(kHere).append(path), path), path,
                                    file.own_name);
                is_named_by_problem = true;
            }
        }
    }
    return is_named_by_problem ? named : replace_all(message, units.front().path, name);
}

Digest Source::key() const {
    Hasher hasher;
    hasher.add(language->rules_hash);
    for (const auto* files : {&units, &spare_units, &headers}) {
        hasher.add(files->size());
        for (const SourceFile& file : *files) {
            hasher.add(file.path).add(file.text);
        }
    }
    return hasher.finish();
}

Source source_from_bytes(const std::string& name, std::string_view bytes,
                         const Languages& languages, Bytes limit) {
    std::string text = clean_text(bytes.substr(0, limit), name);
    if (bytes.size() > limit) {
        throw UserError(say("file.too_big", name, format_size(limit)));
    }
    const Language& language = language_of(name, languages);
    if (trim(text).empty()) {
        throw UserError(say("source.empty", name));
    }
    return {.language = &language,
            .units = {{"solution" + language.extensions.front(), std::move(text)}},
            .name = name,
            .hash = hash_of(bytes)};
}

void unbuffer_output(Source& source) {
    if (const std::string& extension = source.language->extensions.front();
        source.language->is_native() && (extension == ".c" || extension == ".cpp")) {
        const std::string name = "prompts" + extension;
        source.units.push_back({.path = std::string(kSupportFolder) + name,
                                .text = std::string(find_resource(language_files(), name)),
                                .is_provided = true});
    }
}

void quieten_imports(Source& source) {
    std::string own;
    for (const SourceFile& unit : source.units) {
        own += unit.is_provided ? "" : unit.path + "\n";
    }
    const std::string name = "quiet_imports.py";
    source.headers.push_back({.path = std::string(kSupportFolder) + name,
                              .text = std::string(find_resource(language_files(), name)),
                              .is_provided = true});
    source.headers.push_back(
        {.path = std::string(kSupportFolder) + "imported", .text = own, .is_provided = true});
}

void trace_throws(Source& source) {
    const std::string name = "throw_trace.cpp";
    source.units.push_back({.path = std::string(kSupportFolder) + name,
                            .text = std::string(find_resource(language_files(), name)),
                            .is_provided = true});
}

Source read_sources(const fs::path& root, const std::vector<fs::path>& units,
                    const std::vector<fs::path>& headers, const Languages& languages) {
    Source source{.language = &language_of(units.front().string(), languages)};
    for (const fs::path& unit : units) {
        source.units.push_back(
            {std::string(kHere) + unit.string(), read_text_file(root / unit, kMaxProgramFileSize)});
    }
    for (const fs::path& header : headers) {
        source.headers.push_back(
            {header.string(), open_file(root / header, kMaxProgramFileSize).text()});
    }
    source.name = units.front().string();
    source.hash = hash_of(source.units.front().text);
    return source;
}

}  // namespace judge::compile
