#pragma once

// Which submissions share runs of tokens. Names, layout, comments and the starter do not count, and
// a run counts the less the more of the class has it. Identical works count as one.

#include "base/hash.hpp"
#include "intake/intake.hpp"
#include "syntax/lexer.hpp"

namespace judge::grade {

class Similarity {
public:
    struct Pair {
        size_t first = 0;  // indices of the works
        size_t second = 0;
        double share = 0;  // of what counts in the two, from 0 to 1

        bool is_identical() const { return share == 1; }
    };
    using Lines = std::vector<std::set<size_t>>;  // of each file, from 1

    Similarity(const Languages& languages, const std::vector<intake::SubmittedFile>& starters);

    void add(const std::vector<intake::SubmittedFile>& work);
    // All that are added from now on are of earlier years, and no pair has two of those.
    void start_earlier_works() { first_earlier_ = std::min(first_earlier_, works_.size()); }
    bool is_earlier(size_t work) const { return work >= first_earlier_; }
    // One pair for each set of identical works, and then up to `most` others, the most alike first.
    // In those, the first of a set stands for it. None shares nothing.
    std::vector<Pair> closest_pairs(size_t most) const;
    // The first `most` of all the pairs that these stand for.
    std::vector<Pair> unfolded(const std::vector<Pair>& pairs, size_t most) const;
    // The works that differ from this one only in comments, imports and layout, and itself, in
    // order.
    const std::vector<size_t>& identical_to(size_t work) const { return sets_[set_of_[work]]; }
    // The lines of a work that it shares with the other, but not with most of the class.
    Lines matched_lines(size_t work, size_t other) const;

private:
    struct Print {
        std::uint64_t hash = 0;
        std::uint32_t file = 0;
        std::uint32_t first_line = 0;
        std::uint32_t last_line = 0;
    };

    syntax::Syntax syntax_of(const intake::SubmittedFile& file) const;
    Digest digest_of(const intake::SubmittedFile& file) const;
    std::vector<Print> prints_of(const std::vector<intake::SubmittedFile>& files) const;
    double share_of_others(size_t holders) const;
    double weight(size_t holders) const;

    const Languages& languages_;
    std::set<std::uint64_t> given_;
    std::vector<std::vector<Print>> works_;
    size_t first_earlier_ = SIZE_MAX;
    std::set<Digest> given_files_;
    std::vector<std::vector<size_t>> sets_;  // of identical works
    std::vector<std::uint32_t> set_of_;      // each work
    std::map<std::multiset<Digest>, std::uint32_t> set_with_files_;
    std::map<std::uint64_t, std::vector<std::uint32_t>> holders_;  // the sets that have a print
};

}  // namespace judge::grade
