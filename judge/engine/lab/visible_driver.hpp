#pragma once

#include "engine/engine.hpp"
#include "engine/harness/drivers.hpp"

namespace judge::engine {

class Tools;
class UnitHarness;

// A lab's driver, as a student may see it. What is left of a file stays on its line.
struct VisibleDriver {
    Driver files;
    // Why it may lack something that the visible tests have in the whole driver.
    Text doubt;
    bool works = true;  // the reference passes them with it, and it has no hidden test
};

// A file, or a part of a file that has hidden tests, is left out if the reference passes the
// visible tests without it. The result is cached.
VisibleDriver find_visible_driver(Engine& engine, Tools& tools, UnitHarness& harness);

}  // namespace judge::engine
