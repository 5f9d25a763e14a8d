#pragma once

#include <deque>
#include <optional>
#include <string>

#include "explain/counterexample/answer_bank.hpp"
#include "explain/counterexample/input_vetting.hpp"
#include "input_format/simplifier.hpp"
#include "problem/comparison.hpp"

namespace judge::explain {

// Inputs that are not tests, with their answers. They come from the problem's generator and
// shrinker, and else from its input's format, or in the students' copy from the bank. It remembers
// them as room allows, so a whole class shares the work. Any number of threads may use it.
class Inputs {
public:
    // An input that is to become a test needs more than an inferred format behind it.
    enum class Formats { kSavedOrInferred, kSaved };

    explicit Inputs(Revision& revision, Formats formats = Formats::kSavedOrInferred)
        : revision_(revision),
          formats_(formats),
          vetter_(revision),
          answer_bank_(read_answer_bank(revision.problem())) {}

    Revision& revision() const { return revision_; }

    // Saved, or else inferred with nothing of a hidden test in it.
    const std::optional<input_format::Format>& input_format();
    bool uses_patterns() const { return uses_patterns_; }
    bool has_answers() const {
        return !uses_patterns_ && (revision_.problem().reference || uses_stored_answers());
    }
    bool can_generate() {
        return !uses_patterns_ &&
               (revision_.problem().generator || uses_stored_answers() || input_format());
    }
    bool can_shrink(const Blob& input);
    bool generates_by_format() const { return !revision_.problem().generator; }
    bool shrinks_by_format() const { return !revision_.problem().shrinker; }
    // Nothing that the author wrote or saved checks what the format makes.
    bool is_unchecked() const {
        return uses_stored_answers() ? answer_bank_.is_inferred
                                     : !revision_.tools().validators().exist();
    }
    bool uses_stored_answers() const { return !answer_bank_.inputs.empty(); }

    // The `number`th input of a size. Empty if there is none.
    std::optional<Blob> generated(size_t size, size_t number);
    // The `number`th simplification, from 0. Empty past the last.
    std::optional<Blob> simpler(const Blob& input, size_t number);
    // Each row of the format's last repeat as an input of its own. None if there are more than
    // `most`.
    std::vector<Blob> cases_of(const Blob& input, size_t most);
    // Empty if the validator refuses the input, the reference solution fails on it, or the answer
    // would have to be a pattern.
    std::optional<engine::TestCase> with_answer(const Blob& input);

    // What the format made counts only if this holds. See InputVetter.
    bool passes_vetting(const engine::TestCase& data);
    void prepare_vetting();

private:
    template <typename Make>
    std::optional<Blob> remembered(const Digest& key, Make make);
    std::shared_ptr<input_format::Simplifier> simplifier_of(const Blob& input);
    std::optional<Blob> run_shrinker(const Blob& input, size_t number);

    Revision& revision_;
    Formats formats_;
    bool uses_patterns_ = problem::uses_patterns(revision_.problem());
    InputVetter vetter_;
    AnswerBank answer_bank_;
    Memo<int, std::optional<input_format::Format>> format_;
    std::mutex mutex_;
    std::map<Digest, std::optional<std::string>> known_;
    Bytes known_size_ = 0;
    std::map<Digest, Blob> large_;
    Bytes large_size_ = 0;
    std::mutex simplifiers_mutex_;
    std::deque<std::pair<Blob, std::shared_ptr<input_format::Simplifier>>>
        simplifiers_;  // newest first
};

}  // namespace judge::explain
