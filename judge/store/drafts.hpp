#pragma once

// What a person has typed and not handed in: drafts, and inputs of their own.

#include "base/json.hpp"
#include "store/store.hpp"

namespace judge::store {

using TypedFiles = std::vector<intake::SubmittedFile>;

constexpr size_t kMostPersonalTests = 10;
constexpr Bytes kLargestPersonalTest = 16 * kKiB;

// One person's, for one problem and language.
struct SavedDraft {
    std::int64_t version = 0;  // 0 if there is none
    TypedFiles files;
    TypedFiles aside;  // what was last replaced whole, so that it can be had back
    Timestamp time;
};

struct DraftChange {
    std::int64_t base = 0;  // the version that it was typed on
    TypedFiles files;
    std::optional<TypedFiles> aside;
};

class DraftStore {
public:
    DraftStore(Store& store, Id user, const std::string& problem);

    std::map<std::string, SavedDraft> drafts() const;  // by language
    // Returns the draft as it is left: as it was, if it has become another since `base`.
    SavedDraft save(const std::string& language, const DraftChange& change) const;

    std::vector<std::string> tests() const;
    // A UserError past the limits.
    void add_test(const std::string& input) const;
    void remove_test(const Digest& hash) const;

private:
    void change_tests(const std::function<void(std::vector<std::string>&)>& edit) const;

    Store& store_;
    std::string prefix_;
};

// As [{name, text}]. The second throws a UserError for anything else, or too much.
Json files_json(const TypedFiles& files);
TypedFiles files_from(const Json& json);

}  // namespace judge::store
