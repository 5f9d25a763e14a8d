#pragma once

#include <functional>

#include "base/blob.hpp"
#include "input_format/format.hpp"

namespace judge::input_format {

struct Sample {
    Bytes size = 0;
    bool is_hidden = false;
    std::function<Blob()> load;
};

struct InferOptions {
    // To check tests with, it must admit them all: a bound that only a hidden test shows is rounded
    // outwards. To make examples from, it must give nothing away: such a bound is rounded inwards,
    // and letters and words come from the visible tests alone.
    bool must_admit_all = false;
    bool has_validator = false;  // which can refuse what is too small
    std::string reference;       // its source
};

// Keeps what holds in every sample, but lets sizes be small. Empty if no format fits.
std::optional<Format> infer(std::vector<Sample> samples, const InferOptions& options);

}  // namespace judge::input_format
