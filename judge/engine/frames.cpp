#include "engine/frames.hpp"

#include "base/strings.hpp"
#include "engine/pattern.hpp"

namespace judge::engine {
namespace {

constexpr Bytes kMaxReportSize = 256 * kKiB;

struct FrameForm {
    std::string_view pattern;
    size_t file, line, function;  // which capture each is
    bool innermost_first;
    bool has_folders = true;
};

constexpr FrameForm kFrameForms[] = {
    {"#{} {}:{} in {}", 1, 2, 3, true},                 // as languages.json asks of the sanitizers
    {"  File \"{}\", line {}, in {}", 0, 1, 2, false},  // Python
    {"\tat {}({}:{})", 1, 2, 0, true, false},           // Java
};

}  // namespace

std::vector<Frame> own_frames(const Source& source, std::string_view trace) {
    std::vector<Frame> frames;
    for (const std::string_view line : split_lines(trace)) {
        for (const FrameForm& form : kFrameForms) {
            const std::optional<Captures> parts = find_pattern(line, form.pattern);
            if (!parts) {
                continue;
            }
            const std::string_view function = parts->at(form.function);
            const std::string_view path = parts->at(form.file);
            if (const auto file = form.has_folders
                                      ? student_file_at(source, path)
                                      : student_file_of_method(source, function, path)) {
                frames.insert(form.innermost_first ? frames.end() : frames.begin(),
                              {*file, line_number(parts->at(form.line)),
                               function.substr(0, function.find_first_of("(["))});
            }
        }
    }
    return frames;
}

std::string_view after_last(std::string_view text, std::string_view sign) {
    const size_t at = sign.empty() ? std::string_view::npos : text.rfind(sign);
    return at == std::string_view::npos ? "" : text.substr(at + sign.size());
}

std::string sanitizer_output(const Blob& output) {
    std::string tail(std::min(output.size(), kMaxReportSize), '\0');
    output.read_at(output.size() - tail.size(), tail);
    return tail;
}

}  // namespace judge::engine
