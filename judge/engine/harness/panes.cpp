#include "engine/harness/panes.hpp"

#include <fmt/format.h>

#include "base/shell.hpp"
#include "engine/harness/written_files.hpp"

namespace judge::engine {
namespace {

constexpr Bytes kBytesPerRow = 16;
constexpr Bytes kRowsOfBytes = 3;
// A file that is only shown need not be read to its end.
constexpr Bytes kGlance = 4 * kKiB;

std::string typed_command(const compile::Program& program, const problem::Args& args) {
    const Language& language = program.language();
    const fs::path file = fs::path(program.source().name).filename();
    // The tool's own name may carry a version, as in python3.11.
    const std::string tool = fs::path(program.toolchain().tool).stem();
    std::string command = language.is_native()
                              ? shell_word("./" + file.stem().string())
                              : tool + " " + path_word(language.interpreted ? file : file.stem());
    return shell_command(std::move(command), args) + "\n";
}

// The rows round an offset, each after its own offset.
Pane pane_of_bytes(Pane::Role role, const NamedBlob& file, std::optional<Bytes> offset) {
    const Bytes row = offset.value_or(0) / kBytesPerRow;
    const Bytes start = (row - std::min<Bytes>(row, kRowsOfBytes / 2)) * kBytesPerRow;
    char buffer[kRowsOfBytes * kBytesPerRow];
    Pane pane{.role = role, .name = file.name, .is_bytes = true};
    std::string rows;
    std::string line;
    Bytes at = start;
    for (const char byte : file.content.read_at(start, buffer)) {
        if (at % kBytesPerRow == 0) {
            rows += line.empty() ? "" : line + "\n";
            line = fmt::format("{:>8}:", at);
        }
        if (at == offset) {
            pane.mark = {1 + (at - start) / kBytesPerRow, line.size() + 1};
        }
        line += fmt::format(" {:02x}", static_cast<unsigned char>(byte));
        ++at;
    }
    pane.text = Blob::of(line.empty() ? "" : rows + line + "\n");
    return pane;
}

Pane pane_of_file(Pane::Role role, const NamedBlob& file) {
    std::string start = file.content.text(kGlance);
    while (start.size() < file.content.size() && !start.empty() && (start.back() & 0x80) != 0) {
        start.pop_back();  // a character may have been cut
    }
    return is_text(Blob::of(start)) ? Pane{.role = role, .text = file.content, .name = file.name}
                                    : pane_of_bytes(role, file, std::nullopt);
}

}  // namespace

Evidence evidence_of_start(const compile::Program& program, const TestCase& test,
                           const std::vector<NamedBlob>& common_files) {
    Evidence evidence{.args = test.args};
    if (!test.args.empty() || !test.files.empty() || test.status.value_or(0) != 0) {
        evidence.panes.push_back(
            {Pane::Role::kCommand, Blob::of(typed_command(program, test.args))});
    }
    const auto is_named = [&](const NamedBlob& file) {
        return std::ranges::count(test.args, file.name) != 0;
    };
    std::vector<NamedBlob> shown = test.files;
    std::ranges::copy_if(common_files, std::back_inserter(shown), [&](const NamedBlob& file) {
        return is_named(file) && find_blob(test.files, file.name) == nullptr;
    });
    std::stable_partition(shown.begin(), shown.end(), is_named);
    shown.resize(std::min(shown.size(), kMostFilePanes));
    for (const NamedBlob& file : shown) {
        evidence.panes.push_back(pane_of_file(Pane::Role::kGivenFile, file));
    }
    return evidence;
}

void add_differing_file(Evidence& evidence, const NamedBlob& expected, const Blob* written,
                        const check::Judgement& judgement) {
    const bool is_bytes = !is_text(expected.content);
    const auto add = [&](Pane::Role role, const Blob& content, check::Place mark) {
        const std::optional<Bytes> offset =
            mark.line == 0 ? std::nullopt : std::optional(mark.column);
        evidence.panes.push_back(is_bytes ? pane_of_bytes(role, {expected.name, content}, offset)
                                          : Pane{role, content, mark, expected.name});
    };
    add(Pane::Role::kExpectedFile, expected.content, judgement.in_answer);
    if (written != nullptr) {
        add(Pane::Role::kWrittenFile, *written, judgement.in_output);
    }
}

void add_written_files(Evidence& evidence, const std::vector<NamedBlob>& files) {
    const std::string known = evidence.pane(Pane::Role::kWrittenFile).name;
    for (const NamedBlob& file : std::span(files).first(std::min(files.size(), kMostFilePanes))) {
        if (file.name != known) {
            evidence.panes.push_back(pane_of_file(Pane::Role::kWrittenFile, file));
        }
    }
}

}  // namespace judge::engine
