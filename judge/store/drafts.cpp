#include "store/drafts.hpp"

#include "base/strings.hpp"
#include "intake/intake.hpp"

namespace judge::store {
namespace {

Timestamp time_in(const Json& json) {
    return Timestamp(json.at("time").get<std::int64_t>() * 1ms);
}

SavedDraft unpack_draft(const std::string& packed) {
    if (packed.empty()) {
        return {};
    }
    const Json json = unpack_json(packed);
    SavedDraft draft{json.at("version"), files_from(json.at("files")), {}, time_in(json)};
    for (const Json& earlier : json.value("history", Json::array())) {
        draft.history.push_back({files_from(earlier.at("files")), time_in(earlier)});
    }
    // Older databases hold one earlier draft, under this name.
    if (const Json aside = json.value("aside", Json()); !aside.empty()) {
        draft.history.push_back({files_from(aside), draft.time});
    }
    return draft;
}

std::string pack_draft(const SavedDraft& draft) {
    return pack_json({{"version", draft.version},
                      {"files", files_json(draft.files)},
                      {"history", history_json(draft.history)},
                      {"time", draft.time.time_since_epoch().count()}});
}

void append_if_new(std::vector<EarlierDraft>& history, const EarlierDraft& earlier) {
    if (!earlier.files.empty() &&
        std::ranges::count(history, earlier.files, &EarlierDraft::files) == 0) {
        history.push_back(earlier);
    }
}

std::vector<EarlierDraft> history_after(const SavedDraft& old, const DraftChange& change,
                                        Timestamp now) {
    if (change.replaced.empty()) {
        return old.history;
    }
    std::vector<EarlierDraft> history;
    for (const TypedFiles& files : change.replaced) {
        append_if_new(history, {files, now});
    }
    for (const EarlierDraft& earlier : old.history) {
        append_if_new(history, earlier);
    }
    // A history that a merge made longer loses only one draft for each new one.
    const size_t most = std::min(history.size(), std::max(kMostEarlierDrafts, old.history.size()));
    size_t count = 0;
    for (Bytes size = 0; count < most && size < kLargestDraftHistory; ++count) {
        for (const intake::SubmittedFile& file : history[count].files) {
            size += file.name.size() + file.bytes.size();
        }
    }
    history.resize(count);
    return history;
}

SavedDraft merged_drafts(SavedDraft newer, SavedDraft older) {
    if (older.time > newer.time) {
        std::swap(newer, older);
    }
    // A new version, so that a page that is open on either asks before it overwrites this.
    SavedDraft merged{std::max(newer.version, older.version) + 1, newer.files, {}, newer.time};
    if (older.files != newer.files) {
        append_if_new(merged.history, {older.files, older.time});
    }
    for (const SavedDraft* draft : {&newer, &older}) {
        for (const EarlierDraft& earlier : draft->history) {
            append_if_new(merged.history, earlier);
        }
    }
    std::ranges::stable_sort(merged.history, std::greater(), &EarlierDraft::time);
    return merged;
}

// A test that has only stdin is stored as that text.
std::vector<TypedFiles> unpack_tests(const std::string& packed) {
    std::vector<TypedFiles> tests;
    for (const Json& test : packed.empty() ? Json::array() : unpack_json(packed)) {
        if (test.is_string()) {
            tests.push_back({{"input", test}});
        } else {
            tests.push_back(files_from(test));
        }
    }
    return tests;
}

std::string pack_tests(const std::vector<TypedFiles>& tests) {
    Json json = Json::array();
    for (const TypedFiles& test : tests) {
        json.push_back(test.size() == 1 ? Json(test.front().bytes) : files_json(test));
    }
    return pack_json(json);
}

}  // namespace

std::string drafts_prefix(Id user, const std::string& problem) {
    return "desk/" + std::to_string(user) + "/" + (problem.empty() ? "" : problem + "/");
}

DraftStore::DraftStore(Store& store, Id user, const std::string& problem)
    : store_(store), prefix_(drafts_prefix(user, problem)) {}

std::map<std::string, SavedDraft> DraftStore::drafts() const {
    return drafts_under("draft/");
}

std::map<std::string, SavedDraft> DraftStore::exam_drafts(Timestamp until) const {
    std::map<std::string, SavedDraft> last;
    for (const auto& [key, draft] : drafts_under("exam/")) {
        if (draft.time <= until) {
            SavedDraft& own = last[key.substr(key.find('/') + 1)];
            own = draft.time > own.time ? draft : own;
        }
    }
    return last;
}

void DraftStore::save_exam_draft(const std::string& language, const TypedFiles& files,
                                 Timestamp time, Timestamp end) const {
    const std::string period =
        (time <= end ? "before " : "after ") + std::to_string(end.time_since_epoch().count());
    store_.change(prefix_ + "exam/" + period + "/" + language, [&](std::string& packed, Timestamp) {
        packed = unpack_draft(packed).time > time ? packed : pack_draft({1, files, {}, time});
    });
}

std::map<std::string, SavedDraft> DraftStore::drafts_under(const std::string& folder) const {
    std::map<std::string, SavedDraft> drafts;
    for (const auto& [language, packed] : store_.get_under(prefix_ + folder)) {
        drafts[language] = unpack_draft(packed);
    }
    return drafts;
}

SavedDraft DraftStore::save(const std::string& language, const DraftChange& change) const {
    return unpack_draft(
        store_.change(prefix_ + "draft/" + language, [&](std::string& packed, Timestamp now) {
            const SavedDraft old = unpack_draft(packed);
            // A restored backup may be behind the browser.
            if (change.files == old.files ? !change.replaced.empty() : change.base >= old.version) {
                packed = pack_draft({std::max(change.base, old.version) + 1, change.files,
                                     history_after(old, change, now), now});
            }
        }));
}

std::vector<TypedFiles> DraftStore::tests() const {
    return unpack_tests(store_.get(prefix_ + "tests").value_or(""));
}

void DraftStore::change_tests(const std::function<void(std::vector<TypedFiles>&)>& edit) const {
    store_.change(prefix_ + "tests", [&](std::string& packed, Timestamp) {
        std::vector<TypedFiles> tests = unpack_tests(packed);
        edit(tests);
        packed = pack_tests(tests);
    });
}

void DraftStore::add_test(const TypedFiles& test) const {
    change_tests([&](std::vector<TypedFiles>& tests) {
        if (std::ranges::count(tests, test) != 0) {
            return;
        }
        if (tests.size() >= kMostPersonalTests || size_of(test) > kLargestPersonalTest) {
            throw UserError(
                say("site.run.many_tests", kMostPersonalTests, format_size(kLargestPersonalTest)));
        }
        tests.push_back(test);
    });
}

void DraftStore::remove_test(const Digest& hash) const {
    change_tests([&](std::vector<TypedFiles>& tests) {
        std::erase_if(tests, [&](const TypedFiles& test) { return hash_of_test(test) == hash; });
    });
}

Digest hash_of_test(const TypedFiles& test) {
    return hash_of(pack_tests({test}));
}

Bytes size_of(const TypedFiles& files) {
    Bytes size = 0;
    for (const intake::SubmittedFile& file : files) {
        size += file.bytes.size() + (&file == files.data() ? 0 : file.name.size());
    }
    return size;
}

std::string merged_draft_value(std::string_view key, std::string_view kept,
                               std::string_view other) {
    if (kept.empty() || other.empty()) {
        return std::string(kept.empty() ? other : kept);
    }
    if (key != "tests" && !key.ends_with("/tests")) {
        return pack_draft(
            merged_drafts(unpack_draft(std::string(kept)), unpack_draft(std::string(other))));
    }
    std::vector<TypedFiles> tests = unpack_tests(std::string(kept));
    for (const TypedFiles& test : unpack_tests(std::string(other))) {
        if (std::ranges::count(tests, test) == 0) {
            tests.push_back(test);
        }
    }
    return pack_tests(tests);
}

Json history_json(const std::vector<EarlierDraft>& history) {
    Json json = Json::array();
    for (const auto& [files, time] : history) {
        json.push_back({{"files", files_json(files)}, {"time", time.time_since_epoch().count()}});
    }
    return json;
}

Json files_json(const TypedFiles& files) {
    Json json = Json::array();
    for (const intake::SubmittedFile& file : files) {
        json.push_back({{"name", file.name}, {"text", file.bytes}});
    }
    return json;
}

TypedFiles files_from(const Json& json) {
    const auto is_file = [](const Json& file) {
        return file.is_object() && file.value("name", Json()).is_string() &&
               file.value("text", Json()).is_string();
    };
    if (!json.is_array() || json.size() > intake::kMaxProgramFiles ||
        !std::all_of(json.begin(), json.end(), is_file)) {
        throw UserError(say("site.draft.bad"));
    }
    TypedFiles files;
    for (const Json& file : json) {
        files.push_back({file.at("name"), file.at("text")});
    }
    return files;
}

}  // namespace judge::store
