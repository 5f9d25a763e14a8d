#pragma once

// What a person has typed and not handed in: drafts, and inputs of their own.

#include "base/json.hpp"
#include "store/store.hpp"

namespace judge::store {

using TypedFiles = std::vector<intake::SubmittedFile>;

constexpr size_t kMostPersonalTests = 10;
constexpr Bytes kLargestPersonalTest = 16 * kKiB;

constexpr size_t kMostEarlierDrafts = 10;
constexpr Bytes kLargestDraftHistory = 2 * kMiB;

// In a language's place: the draft of the person's own input. As in a personal test, its first file
// is stdin, and any others hold arguments and files.
inline const std::string kInputDraft = "(input)";

struct EarlierDraft {
    TypedFiles files;
    Timestamp time;
};

// One person's, for one problem and language.
struct SavedDraft {
    std::int64_t version = 0;  // 0 if there is none
    TypedFiles files;
    std::vector<EarlierDraft> history;  // what was replaced whole, the newest first
    Timestamp time;
};

struct DraftChange {
    std::int64_t base = 0;  // the version that it was typed on
    TypedFiles files;
    std::vector<TypedFiles> replaced;  // for the history, the newest first
};

// Of the keys of a person's drafts: on one problem, or on all.
std::string drafts_prefix(Id user, const std::string& problem = "");

class DraftStore {
public:
    DraftStore(Store& store, Id user, const std::string& problem);

    std::map<std::string, SavedDraft> drafts() const;  // by language
    // Returns the draft as it is left: as it was, if it has become another since `base`.
    SavedDraft save(const std::string& language, const DraftChange& change) const;

    // The last that was typed before an exam's `end`, and the last after it. Each end that a clock
    // has
    // had keeps its own, since extra time may come and go.
    void save_exam_draft(const std::string& language, const TypedFiles& files, Timestamp time,
                         Timestamp end) const;
    // By language, the last of those up to then.
    std::map<std::string, SavedDraft> exam_drafts(Timestamp until) const;

    std::vector<TypedFiles> tests() const;
    // A UserError past the limits.
    void add_test(const TypedFiles& test) const;
    void remove_test(const Digest& hash) const;

private:
    std::map<std::string, SavedDraft> drafts_under(const std::string& folder) const;
    void change_tests(const std::function<void(std::vector<TypedFiles>&)>& edit) const;

    Store& store_;
    std::string prefix_;
};

// Names a personal test.
Digest hash_of_test(const TypedFiles& test);
Bytes size_of(const TypedFiles& files);

// One stored value from two, where two people's or two problems' keys become the one `key`. The
// newer draft stays current and the other joins its history; personal tests are united. Nothing is
// dropped, even past the limits.
std::string merged_draft_value(std::string_view key, std::string_view kept, std::string_view other);

// As [{name, text}]. The second throws a UserError for anything else, or too much.
Json files_json(const TypedFiles& files);
TypedFiles files_from(const Json& json);
// As [{files, time}], in milliseconds.
Json history_json(const std::vector<EarlierDraft>& history);

}  // namespace judge::store
