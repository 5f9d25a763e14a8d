#pragma once

#include "explain/explain.hpp"

namespace judge::grade {

// Keeps in the cache what a feedback page needs beside the result, so that a run that resumes or
// regrades need not work it out again. Any number of threads may use it.
class FeedbackCache {
public:
    explicit FeedbackCache(Revision& revision);

    // Stores the evidence of a fresh result, and gives a reused one its evidence back.
    void keep_or_restore_evidence(const Source& source, Result& result);
    // For a student's eyes.
    Explanation explanation(const Source& source, const Result& result,
                            const explain::Effort& effort);

private:
    Digest key_on_test(const Source& source, const Result& result, std::optional<size_t> test);

    template <typename Value>
    std::optional<Value> recall(const Digest& key) const;
    template <typename Value>
    void keep(const Digest& key, const Value& value) const;

    Revision& revision_;
    explain::Inputs inputs_;
    Digest helpers_key_;
};

}  // namespace judge::grade
