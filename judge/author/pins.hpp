#pragma once

// The hashes in generated.json, which keep a generated test from changing unnoticed.

#include "engine/engine.hpp"
#include "problem/course/course.hpp"

namespace judge::author {

struct PinCheck {
    enum class Status { kAsPinned, kChanged, kRepinned, kFault };

    std::string name;
    Status status = Status::kFault;
    Text message;  // what differs, or the fault
};

// Builds and validates every generated test, and compares it with its hashes.
std::vector<PinCheck> check_pins(Engine& engine, const Course& course, std::string_view id);

// The same, but it rewrites the hashes that differ; or none, if any test has a fault.
std::vector<PinCheck> repin(Engine& engine, const Course& course, std::string_view id);

}  // namespace judge::author
