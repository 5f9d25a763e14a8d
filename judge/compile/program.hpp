#pragma once

#include <string>
#include <vector>

#include "compile/source.hpp"
#include "compile/toolchain.hpp"

namespace judge::compile {

// A build that can be run any number of times, from any thread.
class Program {
public:
    Program(const Toolchain& toolchain, const Source& source, Digest key,
            std::vector<NamedBlob> built);

    // How to start it. The caller adds arguments, input and policy.
    sandbox::Request request(const sandbox::Limits& limits) const;

    const Toolchain& toolchain() const { return *toolchain_; }
    const Language& language() const { return *toolchain_->language; }
    const Source& source() const { return *source_; }
    // Of the source, the toolchain and the flags.
    const Digest& key() const { return key_; }
    // What its global variables take before it starts; 0 unless it is native.
    Bytes static_size() const { return static_size_; }

private:
    const Toolchain* toolchain_;
    Digest key_;
    std::shared_ptr<const Source> source_;
    Blob executable_;
    std::vector<NamedBlob> files_;
    Bytes static_size_ = 0;
};

}  // namespace judge::compile
