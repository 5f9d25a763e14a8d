// The misconceptions that would produce one wrong output, how well the output proves each, and
// those that it rules out.
#pragma once

#include <vector>

#include "hint_messages.hpp"

namespace maze {

enum class Proof {
    kWeak,     // it merely fits
    kIfAlone,  // telling, unless a rival fits too
    kStrong,
};

struct Clue {
    std::string_view id;
    Phrase seen;
    Wording supposed;
    std::string_view kinds;
    Proof proof = Proof::kWeak;
    bool is_rival = false;
    bool is_exact = false;
    std::string variant{};
};

class Clues {
public:
    // A right output can only rule misconceptions out.
    bool is_right = false;
    // Not in a special case, which a second slip may get wrong, or a line of its own get right.
    bool can_rule_out = true;

    // A misconception that explains the whole output, and so is a rival to any other.
    void add_cause(const Misconception& cause, Proof proof, const Values& values = {}) {
        add({cause.id, {cause.seen, values}, cause.supposed, cause.kinds, proof, true});
    }
    // A broader one, which many outputs fit.
    void add_symptom(const Misconception& symptom, Proof proof, const Values& values = {}) {
        add({symptom.id, {symptom.seen, values}, symptom.supposed, symptom.kinds, proof});
    }
    // One that says what is printed for every maze, so an output fits it or rules it out. The judge
    // tells it from its rivals by all the outputs together.
    void weigh(const Misconception& cause, std::string_view variant, bool fits, Proof proof,
               const Values& values = {}) {
        if (fits) {
            add({cause.id,
                 {cause.seen, values},
                 cause.supposed,
                 cause.kinds,
                 proof,
                 false,
                 true,
                 std::string(variant)});
        } else {
            rule_out(cause, variant);
        }
    }
    void rule_out(const Misconception& cause, std::string_view variant = {}) {
        if (can_rule_out) {
            ruled_out_ += key_of(cause.id, variant) + " ruled-out\n";
        }
    }

    const std::vector<Clue>& all() const { return clues_; }

    bool is_telling(const Clue& clue) const {
        for (const Clue& other : clues_) {
            if (clue.proof == Proof::kIfAlone && other.is_rival && other.id != clue.id) {
                return false;
            }
        }
        return clue.proof != Proof::kWeak;
    }

    // The text of hints.txt.
    std::string list() const {
        std::string text;
        for (const Clue& clue : clues_) {
            text.append(key_of(clue.id, clue.variant)).append(is_telling(clue) ? "" : " maybe");
            text.append(clue.is_exact ? " exact" : "");
            text.append(clue.kinds.empty() ? "" : " ").append(clue.kinds).append("\n");
        }
        return text + ruled_out_;
    }

private:
    static std::string key_of(std::string_view id, std::string_view variant) {
        return std::string(id).append(variant.empty() ? "" : ".").append(variant);
    }
    void add(const Clue& clue) {
        if (!is_right) {
            clues_.push_back(clue);
        }
    }

    std::vector<Clue> clues_;
    std::string ruled_out_;
};

inline Proof alone_if(bool is_evidence) {
    return is_evidence ? Proof::kIfAlone : Proof::kWeak;
}

inline Proof strong_if(bool is_evidence) {
    return is_evidence ? Proof::kStrong : Proof::kWeak;
}

}  // namespace maze
