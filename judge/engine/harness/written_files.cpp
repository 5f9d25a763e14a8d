#include "engine/harness/written_files.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "check/compare.hpp"
#include "problem/comparison.hpp"
#include "problem/tidy.hpp"

namespace judge::engine {
namespace {

constexpr size_t kComparedAtOnce = 64 * kKiB;
constexpr size_t kLongestCharacter = 4;

check::Judgement compare_bytes(const Blob& written, const Blob& expected) {
    std::string buffers[2] = {std::string(kComparedAtOnce, '\0'),
                              std::string(kComparedAtOnce, '\0')};
    for (Bytes offset = 0; offset < std::max(written.size(), expected.size());
         offset += kComparedAtOnce) {
        const std::string_view got = written.read_at(offset, buffers[0]);
        const std::string_view wanted = expected.read_at(offset, buffers[1]);
        if (got == wanted) {
            continue;
        }
        const auto [in_got, in_wanted] = std::ranges::mismatch(got, wanted);
        const Bytes at = offset + static_cast<Bytes>(in_got - got.begin());
        const auto hex = [](char byte) {
            return fmt::format("{:02x}", static_cast<unsigned char>(byte));
        };
        Text message = say("file.size", written.size(), expected.size());
        if (in_got != got.end() && in_wanted != wanted.end()) {
            const Text byte = say("file.byte", at, hex(*in_got), hex(*in_wanted));
            message = written.size() == expected.size() ? byte : say("file.and", byte, message);
        }
        return {.message = message, .in_output = {1, at}, .in_answer = {1, at}};
    }
    return {.accepted = true};
}

}  // namespace

bool is_text(const Blob& file) {
    std::string buffer(std::min<Bytes>(file.size(), kComparedAtOnce), '\0');
    for (Bytes offset = 0; offset < file.size();) {
        std::string_view rest = file.read_at(offset, buffer);
        // The next piece starts with a character that this one may have cut.
        const size_t left = offset + rest.size() == file.size() ? 0 : kLongestCharacter;
        while (rest.size() > left) {
            const auto [bytes, code] = first_character(rest);
            if (code < ' ' && code != '\x1b' && !is_blank(bytes.front())) {
                return false;
            }
            rest.remove_prefix(bytes.size());
            offset += bytes.size();
        }
    }
    return true;
}

void keep_written_files(sandbox::Facts& facts, const sandbox::Request& request) {
    std::map<fs::path, const Blob*> given;
    for (const NamedBlob& file : request.files) {
        given[fs::path(file.name).lexically_normal()] = &file.content;
    }
    std::erase_if(facts.files, [&](const NamedBlob& file) {
        const auto before = given.find(file.name);
        return before != given.end() && std::ranges::count(request.wanted, file.name) == 0 &&
               compare_bytes(file.content, *before->second).accepted;
    });
    std::ranges::sort(facts.files, {}, &NamedBlob::name);
    for (const NamedBlob& file : facts.files) {
        if (std::ranges::count(request.wanted, file.name) == 0) {
            facts.unwanted.push_back(file.name);
        }
    }
}

check::Judgement compare_file(const Blob& written, const NamedBlob& expected,
                              const problem::Args& compare_args) {
    const std::string mode = problem::mode_of(compare_args);
    check::Judgement judgement = compare_bytes(written, expected.content);
    // The same bytes are right, whatever tidying would make of them.
    if ((!judgement.accepted || mode == "pattern") && is_text(expected.content)) {
        const Blob answer = mode == "exact"
                                ? expected.content
                                : problem::with_plain_line_ends(expected.content, expected.name);
        judgement = check::compare(written, answer, check::parse_compare_options(compare_args));
    }
    if (!judgement.accepted) {
        judgement.message = written.empty() ? say("file.left_empty", expected.name)
                                            : say("file.differs", expected.name, judgement.message);
    }
    return judgement;
}

}  // namespace judge::engine
