#include "explain/hints/file_hints.hpp"

#include "base/unicode.hpp"

namespace judge::explain {
namespace {

constexpr Bytes kLargestFileToReview = kMiB;

}  // namespace

std::optional<Observation> observe_file(const engine::TestCase& test,
                                        const engine::Evidence& failure) {
    const engine::Pane* pane = failure.find(engine::Pane::Role::kWrittenFile);
    const Blob* given = pane != nullptr ? find_blob(test.files, pane->name) : nullptr;
    const Blob& expected = failure.pane(engine::Pane::Role::kExpectedFile).text;
    if (given == nullptr || given->empty() || pane->is_bytes ||
        given->size() + expected.size() + pane->text.size() > kLargestFileToReview) {
        return std::nullopt;
    }
    const std::string before = given->text();
    const std::string written = pane->text.text();
    const std::string name = printable_line(pane->name);
    const std::vector kinds{FaultKind::kFormat, FaultKind::kConstant, FaultKind::kOutput};
    if (written == before + expected.text()) {
        return Observation{{"file-appended", say("hint.file_appended", name)},
                           say("hint.file_appended.cause"),
                           kinds};
    }
    if (!written.empty() && expected.text() == before + written) {
        return Observation{{"file-overwritten", say("hint.file_overwritten", name)},
                           say("hint.file_overwritten.cause"),
                           kinds};
    }
    return std::nullopt;
}

}  // namespace judge::explain
