#pragma once

#include "engine/lab/unit.hpp"

namespace judge::engine {

// A lab's driver, as a student may see it. What is left of a file stays on its line.
Driver find_visible_driver(Engine& engine, Tools& tools, UnitHarness& harness);

}  // namespace judge::engine
