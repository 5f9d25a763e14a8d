#pragma once

#include <optional>
#include <string>

#include "engine/revision.hpp"

namespace judge {

// Inputs that are not tests, with their answers. It remembers them as room allows, so a whole
// class shares the work. Any number of threads may use it.
class Inputs {
public:
    explicit Inputs(Revision& revision) : revision_(revision) {}

    Revision& revision() const { return revision_; }

    // The generator's `number`th input of a size. Empty without a generator.
    std::optional<Blob> generated(size_t size, size_t number);
    // The shrinker's `number`th simplification, from 0. Empty past the last, or without a shrinker.
    std::optional<Blob> simpler(const Blob& input, size_t number);
    // Empty if the validator refuses the input, or the reference solution fails on it.
    std::optional<TestData> with_answer(const Blob& input);

private:
    template <typename Make>
    std::optional<Blob> remembered(const Digest& key, Make make);

    Revision& revision_;
    std::mutex mutex_;
    std::map<Digest, std::optional<std::string>> known_;
    Bytes known_size_ = 0;
    std::map<Digest, Blob> large_;
    Bytes large_size_ = 0;
};

}  // namespace judge
