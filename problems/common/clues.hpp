// The misconceptions that would produce one wrong output, and how well the output proves each.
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
};

class Clues {
public:
    // A misconception that explains the whole output, and so is a rival to any other.
    void add_cause(const Misconception& cause, Proof proof, const Values& values = {}) {
        clues_.push_back(
            {cause.id, {cause.seen, values}, cause.supposed, cause.kinds, proof, true});
    }
    // A broader one, which many outputs fit.
    void add_symptom(const Misconception& symptom, Proof proof, const Values& values = {}) {
        add_cause(symptom, proof, values);
        clues_.back().is_rival = false;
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
            text.append(clue.id).append(is_telling(clue) ? "" : " maybe");
            text.append(clue.kinds.empty() ? "" : " ").append(clue.kinds).append("\n");
        }
        return text;
    }

private:
    std::vector<Clue> clues_;
};

inline Proof alone_if(bool is_evidence) {
    return is_evidence ? Proof::kIfAlone : Proof::kWeak;
}

inline Proof strong_if(bool is_evidence) {
    return is_evidence ? Proof::kStrong : Proof::kWeak;
}

}  // namespace maze
