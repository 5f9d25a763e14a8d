#include "compile/compiler.hpp"

namespace judge::compile {

// A scratch file that the program never uses must not cost it the build. But if it fails either
// way, the complaints about all the files hold the real fault.
Build Compiler::build_with_spare_units(const Source& source) {
    Source needed = source;
    needed.spare_units.clear();
    Source whole = needed;
    whole.units.insert(whole.units.end(), source.spare_units.begin(), source.spare_units.end());
    Build first = build(whole);
    if (first.program) {
        return first;
    }
    Build second = build(needed);
    return std::move(second.program ? second : first);
}

}  // namespace judge::compile
