#include "exchange/export/formats.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/export/gradescope.hpp"
#include "exchange/export/kattis.hpp"

namespace judge::exchange {
namespace {

constexpr ExportFormat kExportFormats[] = {
    {"gradescope", write_gradescope},
    {"kattis", write_kattis},
    {"kattis-2025", write_kattis_2025},
    {"domjudge", write_domjudge},
};

void require_exportable(const Problem& problem) {
    if (!problem.faults.empty()) {
        throw JudgeError(problem.faults.front());
    }
    if (problem.tests.empty()) {
        throw JudgeError(say("export.no_tests", problem.id));
    }
    for (const problem::Test& test : problem.tests) {
        if (!test.recipe && test.unit_key.empty() && test.judges_output && test.answer.empty()) {
            throw JudgeError(say("export.no_answer", test.name));
        }
    }
}

bool may_replace(const fs::path& file) {
    if (!fs::exists(file)) {
        return true;
    }
    if (!fs::is_regular_file(file)) {
        return false;
    }
    const std::string start = open_file(file, std::numeric_limits<Bytes>::max()).text(4);
    return start.empty() || start == "PK\x03\x04";
}

}  // namespace

std::span<const ExportFormat> export_formats() {
    return kExportFormats;
}

Exported export_problem(const ExportFormat& format, const ExportRequest& request) {
    require_exportable(request.problem);
    const auto on_disk = [&](auto step) {
        try {
            step();
        } catch (const std::system_error& error) {
            throw UserError(say("usage.unwritable", request.out.string(), error.code().message()));
        }
    };
    std::optional<ZipWriter> zip;
    on_disk([&] {
        if (!may_replace(request.out)) {
            throw UserError(say("export.not_a_zip", request.out.string()));
        }
        zip.emplace(request.out);
    });
    std::vector<Text> notes = format.write(request, *zip);
    if (!request.problem.rubric.empty()) {
        notes.push_back(
            say("marking.not_exported", format_points(request.problem.rubric_points())));
    }
    on_disk([&] { zip->publish(); });
    return {zip->file_count(), std::move(notes)};
}

}  // namespace judge::exchange
