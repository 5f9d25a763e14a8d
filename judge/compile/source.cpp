#include "compile/source.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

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

}  // namespace

std::string Source::with_own_name(std::string_view message) const {
    return replace_all(message, units.front().path, name);
}

Source read_source(const fs::path& file, const Languages& languages) {
    // Only the start of a huge file is read. It may show a binary, which says more than the size.
    std::error_code ignored;
    const Bytes limit = fs::is_regular_file(file, ignored) ? fs::file_size(file) : kMaxSourceSize;
    return source_from_bytes(file.filename().string(),
                             open_file(file, limit).text(kMaxSourceSize + 1), languages);
}

Source source_from_bytes(const std::string& name, std::string_view bytes,
                         const Languages& languages) {
    std::string text = clean_text(bytes.substr(0, kMaxSourceSize), name);
    if (bytes.size() > kMaxSourceSize) {
        throw UserError(say("file.too_big", name, format_size(kMaxSourceSize)));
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

Source read_sources(const fs::path& root, const std::vector<fs::path>& units,
                    const std::vector<fs::path>& headers, const Languages& languages) {
    Source source{.language = &language_of(units.front().string(), languages)};
    for (const fs::path& unit : units) {
        // "./" keeps a name with a leading dash or @ from acting as an option.
        source.units.push_back(
            {"./" + unit.string(), read_text_file(root / unit, kMaxProgramFileSize)});
    }
    for (const fs::path& header : headers) {
        source.headers.push_back(
            {header.string(), open_file(root / header, kMaxProgramFileSize).text()});
    }
    source.name = units.front().string();
    source.hash = hash_of(source.units.front().text);
    return source;
}

}  // namespace judge
