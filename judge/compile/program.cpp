#include "compile/program.hpp"

#include <link.h>

#include "compile/invocation.hpp"

namespace judge::compile {
namespace {

constexpr std::string_view kExecutableName = "program";

template <typename Record>
Record read_record(const Blob& file, Bytes offset) {
    Record record{};
    file.read_at(offset, {reinterpret_cast<char*>(&record), sizeof record});
    return record;
}

Bytes writable_segments_size(const Blob& executable) {
    const auto header = read_record<ElfW(Ehdr)>(executable, 0);
    if (!std::string_view(reinterpret_cast<const char*>(header.e_ident), SELFMAG)
             .starts_with(ELFMAG)) {
        return 0;
    }
    Bytes size = 0;
    for (size_t i = 0; i < header.e_phnum; ++i) {
        const auto segment =
            read_record<ElfW(Phdr)>(executable, header.e_phoff + i * header.e_phentsize);
        if ((segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) ||
            segment.p_type == PT_TLS) {
            size += segment.p_memsz;
        }
    }
    return size;
}

}  // namespace

Program::Program(const Toolchain& toolchain, const Source& source, Digest key,
                 std::vector<NamedBlob> built)
    : toolchain_(&toolchain),
      key_(std::move(key)),
      source_(std::make_shared<const Source>(source)) {
    for (NamedBlob& file : built) {
        if (language().is_native() && file.name == kExecutableName) {
            executable_ = is_sealed(file.content.fd()) ? file.content : file.content.sealed_copy();
            static_size_ = writable_segments_size(executable_);
        } else {
            files_.push_back(std::move(file));
        }
    }
    if (language().is_native() && executable_.empty()) {
        throw JudgeError(say("toolchain.broken", language().name, toolchain.tool,
                             "it did not write out/program"));
    }
    const auto names_support = [](const std::string& word) { return word.starts_with("support"); };
    if (language().interpreted || std::ranges::any_of(language().run, names_support)) {
        files_.insert(files_.end(), toolchain.support.begin(), toolchain.support.end());
    }
    // A lab's tests find their data files and jars, but no compiled source.
    for (const SourceFile& file : source.headers) {
        if (language().framework != nullptr && !language().interpreted && file.is_data) {
            files_.push_back({file.path, Blob::of(file.text)});
        }
    }
    if (language().interpreted) {
        for (const auto* files : {&source.units, &source.headers}) {
            for (const SourceFile& file : *files) {
                files_.push_back({file.path, Blob::of(file.text)});
            }
        }
    }
}

sandbox::Request Program::request(const sandbox::Limits& limits) const {
    const Bytes memory = limits.memory / kMiB;
    // A managed runtime needs a share of the limit for itself, and Java caps a stack at 1 GiB.
    const Bytes heap = memory - memory / 4;
    sandbox::Request request =
        toolchain_request(*toolchain_, language().run,
                          {{"{program}", {std::string(kExecutableName)}},
                           {"{main}", {source_->units.front().path}},
                           {"{heap_mib}", {std::to_string(heap)}},
                           {"{stack_mib}", {std::to_string(std::min(memory / 2, kGiB / kMiB))}}});
    request.environment.push_back("JUDGE_MEMORY_MIB=" + std::to_string(memory));
    request.environment.insert(request.environment.end(), language().environment.begin(),
                               language().environment.end());
    request.executable = executable_;
    request.files = files_;

    request.limits = limits;
    request.fork_server = toolchain_->fork_server;
    return request;
}

}  // namespace judge::compile
