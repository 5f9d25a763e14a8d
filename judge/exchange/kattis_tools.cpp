#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/kattis_parts.hpp"

namespace judge {
namespace {

constexpr const char* kAnyInputValidator =
    R"(// The format demands a validator. This one accepts any input.
int main(void) {
    return 42;
})";

// DOMjudge would compile with its compiler's default standard.
constexpr const char* kDomjudgeBuild = "#!/bin/sh\nexec g++ -std=c++20 -O2 -o run checker.cpp";

// The path in a line `#include "path"`, as a part of that line. Empty for any other line.
std::string_view included_path(std::string_view line) {
    for (const std::string_view word : {"#", "include", "\""}) {
        line = trim(line);
        if (!line.starts_with(word)) {
            return {};
        }
        line.remove_prefix(word.size());
    }
    return line.substr(0, line.find('"'));
}

// Puts a program and the headers that it reaches side by side, since DOMjudge keeps no folders.
class Flattener {
public:
    Flattener(const OutgoingPackage& package, const Source& source, std::string folder)
        : package_(package), source_(source), folder_(std::move(folder)) {}

    void add(const SourceFile& file, const std::string& name) {
        const std::string original = clean_text(file.text, file.path);
        std::string text;
        for (const std::string_view line : split_lines(original)) {
            std::string rewritten(line);
            const std::string_view path = included_path(line);
            if (const SourceFile* header = find_header(fs::path(file.path).parent_path() / path)) {
                rewritten.replace(static_cast<size_t>(path.data() - line.data()), path.size(),
                                  flat_name(*header));
            }
            text.append(rewritten).append("\n");
        }
        package_.add_text(folder_ + name, text);
    }

private:
    const SourceFile* find_header(const fs::path& path) const {
        const auto found =
            std::ranges::find(source_.headers, path.lexically_normal().string(), &SourceFile::path);
        return found == source_.headers.end() ? nullptr : &*found;
    }

    std::string flat_name(const SourceFile& header) {
        const auto [entry, is_new] = flat_names_.try_emplace(header.path);
        if (is_new) {
            const fs::path path = header.path;
            entry->second = names_.take(path.stem(), path.extension());
            add(header, entry->second);
        }
        return entry->second;
    }

    const OutgoingPackage& package_;
    const Source& source_;
    std::string folder_;
    FileNames names_;
    std::map<std::string, std::string> flat_names_;
};

// Why other judges could not run it. Empty if they can.
Text obstacle_to(const Source& source, Convention convention) {
    const std::string& language = source.language->id;
    if (convention == Convention::kTestlib) {
        return say("kattis.testlib", source.name);
    }
    if (language != "c" && language != "cpp" && language != "python") {
        return say("kattis.tool_language", source.name);
    }
    for (const SourceFile& shared : source.headers) {
        const fs::path path = shared.path;
        for (const std::string_view line : split_lines(source.units.front().text)) {
            if (language == "python" && path.extension() == ".py" && contains(line, "import") &&
                contains(line, path.stem().string())) {
                return say("kattis.shared_module", source.name, shared.path);
            }
        }
    }
    return {};
}

// Returns the obstacle, if there is one.
Text add_tool(const OutgoingPackage& package, const std::string& role, const ProgramFiles& files,
              const std::string& folder) {
    const Source source = package.revision.tools().source(role, files);
    Text obstacle = obstacle_to(source, files.convention);
    if (obstacle.empty()) {
        Flattener(package, source, folder)
            .add(source.units.front(), role + source.language->extensions.front());
        if (package.dialect == Dialect::kDomjudge && role == "checker" &&
            source.language->id == "cpp") {
            package.add_text(folder + "build", kDomjudgeBuild, ZipWriter::Mode::kExecutable);
        }
    }
    return obstacle;
}

}  // namespace

void add_package_tools(OutgoingPackage& package) {
    const Problem& problem = package.problem();
    if (problem.checker) {
        const char* folder =
            package.dialect == Dialect::k2025 ? "output_validator/" : "output_validators/checker/";
        if (const Text obstacle = add_tool(package, "checker", *problem.checker, folder);
            !obstacle.empty()) {
            throw UserError(say("kattis.no_checker", obstacle));
        }
    }
    const Text obstacle = !problem.validators.empty()
                              ? add_tool(package, "validator", problem.validators.front().files,
                                         "input_validators/validator/")
                              : say("kattis.no_validator");
    if (!obstacle.empty()) {
        package.add_text("input_validators/any_input.c", kAnyInputValidator);
        package.notes.push_back(say("kattis.any_input", obstacle));
    }
}

}  // namespace judge
