#pragma once

#include <deque>
#include <optional>
#include <string>

#include "explain/counterexample/answer_bank.hpp"
#include "explain/counterexample/given.hpp"
#include "explain/counterexample/input_vetting.hpp"
#include "input_format/simplifier.hpp"

namespace judge::explain {

// Sizes, and how many inputs of each. A search draws these first, and so the bank stores them.
constexpr std::pair<size_t, size_t> kSmallPlan[] = {{1, 3},   {2, 16},  {3, 48}, {4, 48},
                                                    {5, 32},  {6, 32},  {8, 48}, {10, 32},
                                                    {14, 24}, {20, 24}, {30, 16}};

// A test that is to be tried. It still expects what the one that it was made from did.
struct Candidate {
    std::optional<engine::TestCase> test;  // none to skip it
    bool is_past_last = false;
};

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
    bool has_answers() const { return revision_.problem().reference || uses_stored_answers(); }
    bool can_generate() {
        return !frames().empty() &&
               (revision_.problem().generator || uses_stored_answers() || input_format());
    }
    // Whether another test may be made from it.
    bool can_vary(const engine::TestCase& test) const;
    bool can_shrink(const engine::TestCase& test);
    bool generates_by_format() const { return !revision_.problem().generator; }
    bool shrinks_by_format() const { return !revision_.problem().shrinker; }
    bool shrinks_by_guess(const engine::TestCase& test) const {
        return shrinks_by_format() || test.is_command();
    }
    bool generates_by_guess() const {
        return generates_by_format() || revision_.problem().has_commands();
    }
    // Nothing that the author wrote or saved checks what the format makes.
    bool is_unchecked() const {
        return uses_stored_answers() ? answer_bank_.is_inferred
                                     : !revision_.tools().validators().exist();
    }
    bool uses_stored_answers() const { return !answer_bank_.inputs.empty(); }

    // The `number`th input of a size, in one of the frames. Empty if there is none.
    std::optional<engine::TestCase> generated(size_t size, size_t number);
    // The `number`th simplification, from 0. Those of a command take turns among its arguments, its
    // stdin and its files.
    Candidate simpler(const engine::TestCase& test, size_t number);
    // Each row of the format's last repeat as an input of its own. None if there are more than
    // `most`.
    std::vector<engine::TestCase> cases_of(const engine::TestCase& test, size_t most);
    // A candidate that expects what the reference solution gives. Empty if the validator refuses
    // it, the reference fails or takes another course on it, or the answer would be a pattern.
    std::optional<engine::TestCase> with_answer(const engine::TestCase& candidate);

    // What the format made, and any new command, counts only if this holds. See InputVetter.
    bool passes_vetting(const engine::TestCase& data);
    void prepare_vetting();

private:
    template <typename Make>
    std::optional<Blob> remembered(const Digest& key, Make make);
    const std::vector<engine::TestCase>& frames();
    std::optional<Blob> generated_input(size_t size, size_t number);
    std::shared_ptr<input_format::Simplifier> simplifier_of(
        const Blob& input, const std::optional<input_format::Format>& format);
    std::shared_ptr<input_format::Simplifier> simplifier_of(const Blob& input);
    std::optional<Blob> simpler_input(const engine::TestCase& test, size_t number);
    std::optional<Blob> simpler_file(const engine::TestCase& test, const NamedBlob& file,
                                     size_t number);
    std::optional<engine::TestCase> simpler_part(engine::TestCase test, size_t part, size_t number);
    std::optional<engine::TestCase> solve(engine::TestCase test);

    Revision& revision_;
    Formats formats_;
    InputVetter vetter_;
    AnswerBank answer_bank_;
    Memo<int, std::optional<input_format::Format>> format_;
    Memo<std::string, std::optional<input_format::Format>> file_formats_;
    Memo<int, std::vector<engine::TestCase>> frames_;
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
