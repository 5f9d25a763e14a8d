#include "explain/counterexample/visualizer.hpp"

#include "base/strings.hpp"

namespace judge::explain {
namespace {

constexpr Bytes kMaxTextPicture = 64 * kKiB;
constexpr Bytes kMaxSvgPicture = kMiB;
constexpr Bytes kMaxHintSize = 2 * kKiB;

std::vector<Clue> read_clues(const sandbox::Facts& facts) {
    std::vector<Clue> clues;
    const std::string list = check::feedback_text(facts, "hints", ".txt", kMaxHintSize).english();
    for (const std::string_view line : split_lines(list)) {
        const std::vector<std::string> words = split_words(line);
        const Text message =
            words.empty() ? Text()
                          : check::feedback_text(facts, "hint-" + words[0], ".txt", kMaxHintSize);
        if (!message.empty()) {
            const bool is_telling = words.size() < 2 || words[1] != "maybe";
            Observation observation{
                {words[0], message},
                check::feedback_text(facts, "cause-" + words[0], ".txt", kMaxHintSize)};
            for (const std::string& word : std::span(words).subspan(1)) {
                if (const std::optional<FaultKind> kind = mutate::parse_fault_kind(word)) {
                    observation.kinds.push_back(*kind);
                }
            }
            clues.push_back({std::move(observation), is_telling});
        }
    }
    return clues;
}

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
    Visualization made{.clues = read_clues(facts)};
    Picture picture{check::feedback_text(facts, "picture", ".txt", kMaxTextPicture),
                    check::feedback_text(facts, "picture", ".svg", kMaxSvgPicture)};
    if (!picture.text.empty() || !picture.svg.empty()) {
        made.picture = std::move(picture);
    }
    return made;
}

}  // namespace judge::explain
