#include "explain/counterexample/visualizer.hpp"

namespace judge::explain {
namespace {

constexpr Bytes kMaxTextPicture = 64 * kKiB;
constexpr Bytes kMaxSvgPicture = kMiB;
constexpr Bytes kMaxHintSize = 2 * kKiB;

}  // namespace

Visualization visualize(Revision& revision, const check::CheckedFiles& files) {
    const Problem& problem = revision.problem();
    if (!problem.visualizer) {
        return {};
    }
    const compile::Program& visualizer = revision.tools().program("visualizer", problem.visualizer);
    const sandbox::Facts facts = revision.engine().sandbox.run(
        check::checker_request(visualizer.request(check::kToolLimits), files));
    if (!facts.exited_with(0)) {
        check::fail_on_tool("visualizer", facts);
    }
    const auto read_file = [&](const std::string& stem) {
        return check::feedback_text(facts, stem, ".txt", kMaxHintSize);
    };
    Visualization made{.hints = read_visualizer_hints(read_file("hints").english(), read_file)};
    Picture picture{check::feedback_text(facts, "picture", ".txt", kMaxTextPicture),
                    check::feedback_text(facts, "picture", ".svg", kMaxSvgPicture)};
    if (!picture.text.empty() || !picture.svg.empty()) {
        made.picture = std::move(picture);
    }
    return made;
}

}  // namespace judge::explain
