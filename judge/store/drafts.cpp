#include "store/drafts.hpp"

#include "base/strings.hpp"
#include "intake/intake.hpp"

namespace judge::store {
namespace {

SavedDraft unpack_draft(const std::string& packed) {
    if (packed.empty()) {
        return {};
    }
    const Json json = unpack_json(packed);
    return {json.at("version"), files_from(json.at("files")), files_from(json.at("aside")),
            Timestamp(json.at("time").get<std::int64_t>() * 1ms)};
}

std::vector<std::string> unpack_tests(const std::string& packed) {
    return packed.empty() ? std::vector<std::string>()
                          : unpack_json(packed).get<std::vector<std::string>>();
}

}  // namespace

DraftStore::DraftStore(Store& store, Id user, const std::string& problem)
    : store_(store), prefix_("desk/" + std::to_string(user) + "/" + problem + "/") {}

std::map<std::string, SavedDraft> DraftStore::drafts() const {
    std::map<std::string, SavedDraft> drafts;
    for (const auto& [language, packed] : store_.get_under(prefix_ + "draft/")) {
        drafts[language] = unpack_draft(packed);
    }
    return drafts;
}

SavedDraft DraftStore::save(const std::string& language, const DraftChange& change) const {
    return unpack_draft(
        store_.change(prefix_ + "draft/" + language, [&](std::string& packed, Timestamp now) {
            const SavedDraft old = unpack_draft(packed);
            // A restored backup may be behind the browser.
            if (change.base >= old.version && (change.files != old.files || change.aside)) {
                packed = pack_json({{"version", change.base + 1},
                                    {"files", files_json(change.files)},
                                    {"aside", files_json(change.aside.value_or(old.aside))},
                                    {"time", now.time_since_epoch().count()}});
            }
        }));
}

std::vector<std::string> DraftStore::tests() const {
    return unpack_tests(store_.get(prefix_ + "tests").value_or(""));
}

void DraftStore::change_tests(const std::function<void(std::vector<std::string>&)>& edit) const {
    store_.change(prefix_ + "tests", [&](std::string& packed, Timestamp) {
        std::vector<std::string> tests = unpack_tests(packed);
        edit(tests);
        packed = pack_json(tests);
    });
}

void DraftStore::add_test(const std::string& input) const {
    change_tests([&](std::vector<std::string>& tests) {
        if (std::ranges::count(tests, input) != 0) {
            return;
        }
        if (tests.size() >= kMostPersonalTests || input.size() > kLargestPersonalTest) {
            throw UserError(
                say("site.run.many_tests", kMostPersonalTests, format_size(kLargestPersonalTest)));
        }
        tests.push_back(input);
    });
}

void DraftStore::remove_test(const Digest& hash) const {
    change_tests([&](std::vector<std::string>& tests) {
        std::erase_if(tests, [&](const std::string& test) { return hash_of(test) == hash; });
    });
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
