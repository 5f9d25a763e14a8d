#pragma once

#include <span>

#include "input_format/format.hpp"

namespace judge::input_format {

struct Specimen {
    std::string_view text;
    bool is_secret = false;
};

// The shape of inputs that are written as JSON, Python's literals or calls; empty for any other.
// Its fields have their kinds, but no names and no rules yet. A secret input helps to tell a list
// from a record, but a call, a key or a type that only such inputs have is left out.
std::optional<Format> find_nested_structure(std::span<const Specimen> inputs,
                                            std::string_view reference);

}  // namespace judge::input_format
