#include "explain/hints/visualizer_hints.hpp"

#include <algorithm>
#include <set>

#include "base/strings.hpp"

namespace judge::explain {
namespace {

constexpr double kAgreement = 0.7;

bool failures_agree(const VisualizerHints::Fit& fit, std::span<const VisualizerHints> failures) {
    bool is_telling = fit.is_telling;
    double fitting = 1;
    for (const VisualizerHints& failure : failures) {
        const auto same = std::ranges::find(failure.fits, fit.key, &VisualizerHints::Fit::key);
        if (same != failure.fits.end()) {
            ++fitting;
            is_telling = is_telling || same->is_telling;
        }
    }
    return is_telling && fitting >= kAgreement * static_cast<double>(failures.size() + 1);
}

}  // namespace

VisualizerHints read_visualizer_hints(std::string_view list,
                                      const std::function<Text(const std::string&)>& read_file) {
    VisualizerHints hints;
    for (const std::string_view line : split_lines(list)) {
        const std::vector<std::string> words = split_words(line);
        if (words.empty()) {
            continue;
        }
        const std::span<const std::string> marks = std::span(words).subspan(1);
        const auto is = [&](const char* mark) { return std::ranges::count(marks, mark) != 0; };
        const std::string id = words[0].substr(0, words[0].find('.'));
        if (is("ruled-out")) {
            hints.ruled_out.push_back(words[0]);
        } else if (const Text seen = read_file("hint-" + id); !seen.empty()) {
            Observation observation{{id, seen}, read_file("cause-" + id)};
            for (const std::string& mark : marks) {
                if (const std::optional<FaultKind> kind = mutate::parse_fault_kind(mark)) {
                    observation.kinds.push_back(*kind);
                }
            }
            hints.fits.push_back({words[0], std::move(observation), !is("maybe"), is("exact")});
        }
    }
    return hints;
}

std::optional<Observation> agreed_hint(const VisualizerHints& example,
                                       std::span<const VisualizerHints> failures,
                                       std::span<const VisualizerHints> passes) {
    std::set<std::string> ruled_out;
    for (const std::span<const VisualizerHints> outputs :
         {std::span(&example, 1), failures, passes}) {
        for (const VisualizerHints& output : outputs) {
            ruled_out.insert(output.ruled_out.begin(), output.ruled_out.end());
        }
    }
    std::vector<VisualizerHints::Fit> standing = example.fits;
    std::erase_if(standing,
                  [&](const VisualizerHints::Fit& fit) { return ruled_out.contains(fit.key); });
    for (const VisualizerHints::Fit& fit : standing) {
        if (failures_agree(fit, failures)) {
            Observation observation = fit.observation;
            if (std::ranges::any_of(standing, [&](const VisualizerHints::Fit& rival) {
                    return rival.is_exact && rival.observation.seen.id != observation.seen.id;
                })) {
                observation.supposed = {};
            }
            return observation;
        }
    }
    return std::nullopt;
}

}  // namespace judge::explain
