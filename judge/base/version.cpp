#include "base/version.hpp"

#include <link.h>

#include <span>

#include "base/hash.hpp"

namespace judge {
namespace {

// The build id is one of the program's ELF notes; hashing them all saves parsing them.
int hash_program_notes(dl_phdr_info* program, size_t /*size*/, void* hasher) {
    for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
        if (segment.p_type == PT_NOTE) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
            const auto* notes = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
            static_cast<Hasher*>(hasher)->update({notes, segment.p_memsz});
        }
    }
    return 1;  // the program comes first, and its libraries are not wanted
}

}  // namespace

std::string_view judge_version() {
    return JUDGE_VERSION;
}

const std::string& judge_build_id() {
    static const std::string id = [] {
        Hasher hasher;
        ::dl_iterate_phdr(hash_program_notes, &hasher);
        return hasher.finish().substr(0, 16);
    }();
    return id;
}

}  // namespace judge
