#include "engine/lab/visible_driver.hpp"

#include "engine/lab/test_text.hpp"
#include "engine/tools.hpp"
#include "problem/course/unit_tests.hpp"

namespace judge::engine {

Driver find_visible_driver(Engine& /*engine*/, Tools& tools, UnitHarness& harness) {
    Driver visible;
    for (compile::SourceFile file : tools.driver(harness.language())) {
        bool has_hidden = false;
        bool has_visible = false;
        bool is_clear = true;
        for (const problem::UnitTest& test : harness.listed()) {
            if (test.file != file.path) {
                continue;
            }
            const bool is_hidden = problem::is_hidden(harness.problem(), test);
            (is_hidden ? has_hidden : has_visible) = true;
            if (is_hidden) {
                is_clear = is_clear && test.last_line != 0;
                file.text = without_test(file.text, test, harness.language().is_native());
            }
        }
        if (!has_hidden || (has_visible && is_clear)) {
            visible.push_back(std::move(file));
        }
    }
    return visible;
}

}  // namespace judge::engine
