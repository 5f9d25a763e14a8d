#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/export/kattis_programs.hpp"
#include "exchange/templates.hpp"
#include "problem/comparison.hpp"

namespace judge::exchange {
namespace {

constexpr const char* kAnyInputValidator =
    R"(// The format demands a validator. This one accepts any input.
int main(void) {
    return 42;
})";

// DOMjudge would compile with its compiler's default standard.
constexpr const char* kDomjudgeBuild = "#!/bin/sh\nexec g++ -std=c++20 -O2 -o run checker.cpp";

// Why other judges could not run it. Empty if they can.
Text obstacle_to(const Source& source, problem::Convention convention) {
    const std::string& language = source.language->id;
    if (convention == problem::Convention::kTestlib) {
        return say("kattis.testlib", source.name);
    }
    if (language != "c" && language != "cpp" && language != "python") {
        return say("kattis.tool_language", source.name);
    }
    for (const compile::SourceFile& shared : source.headers) {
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
Text add_tool(const OutgoingPackage& package, const std::string& role,
              const problem::ProgramFiles& files, const std::string& folder) {
    const Source source = package.revision.tools().source(role, files);
    Text obstacle = obstacle_to(source, files.convention);
    if (obstacle.empty()) {
        for (const compile::SourceFile& file : flattened(source, role)) {
            package.add_text(folder + file.path, file.text);
        }
        if (package.dialect == Dialect::kDomjudge && role == "checker" &&
            source.language->id == "cpp") {
            package.add_text(folder + "build", kDomjudgeBuild, ZipWriter::Mode::kExecutable);
        }
    }
    return obstacle;
}

}  // namespace

bool OutgoingPackage::compares_lines() const {
    return !problem().checker && problem::mode_of(problem().checker_args) == "lines";
}

problem::Args OutgoingPackage::validator_flags() const {
    return problem::mode_of(problem().checker_args) == "exact"
               ? problem::Args{"case_sensitive", "space_change_sensitive"}
               : problem::without_mode(problem().checker_args);
}

void add_package_tools(OutgoingPackage& package) {
    const Problem& problem = package.problem();
    const std::string folder =
        package.dialect == Dialect::k2025 ? "output_validator/" : "output_validators/checker/";
    if (problem.checker) {
        if (const Text obstacle = add_tool(package, "checker", *problem.checker, folder);
            !obstacle.empty()) {
            throw UserError(say("kattis.no_checker", obstacle));
        }
    } else if (package.compares_lines()) {
        package.add_text(folder + "checker.cpp", template_text("compare-lines.cpp"));
        if (package.dialect == Dialect::kDomjudge) {
            package.add_text(folder + "build", kDomjudgeBuild, ZipWriter::Mode::kExecutable);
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

}  // namespace judge::exchange
