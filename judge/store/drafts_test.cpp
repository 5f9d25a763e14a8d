#include "store/drafts.hpp"

#include <gmock/gmock.h>

#include "store/test_store.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::store {
namespace {

using testing::ElementsAre;

class DraftStoreTest : public testing::Test {
protected:
    static TypedFiles typed(const std::string& text) { return {{"a.c", text}}; }

    // As the first release stored it.
    static std::string with_aside(const std::string& text, const std::string& aside, int time) {
        return pack_json({{"version", time},
                          {"files", files_json(typed(text))},
                          {"aside", files_json(aside.empty() ? TypedFiles() : typed(aside))},
                          {"time", time}});
    }

    // The current one, and then its history.
    std::vector<std::string> texts() const {
        const SavedDraft draft = drafts.drafts().at("c");
        std::vector<std::string> all{draft.files.at(0).bytes};
        for (const EarlierDraft& earlier : draft.history) {
            all.push_back(earlier.files.at(0).bytes);
        }
        return all;
    }

    void replace_with(const std::string& text) const {
        const SavedDraft old = drafts.drafts()["c"];
        drafts.save("c", {old.version, typed(text), {old.files}});
    }

    tests::TempFolder folder;
    std::unique_ptr<Store> store = open_test_store(folder.path() / "judge.db");
    DraftStore drafts{*store, 7, "sum"};
    const std::string key = "desk/7/sum/draft/c";
};

TEST_F(DraftStoreTest, TheHistoryHoldsTheLatestDifferentDrafts) {
    for (const char* text : {"typed", "upload", "starter", "upload", "starter"}) {
        replace_with(text);
    }
    EXPECT_THAT(texts(), ElementsAre("starter", "upload", "starter", "typed"));
    for (int i = 0; i <= 20; ++i) {
        replace_with(std::to_string(i));
    }
    EXPECT_EQ(texts().size(), 1 + kMostEarlierDrafts);
    EXPECT_EQ(texts().back(), "10");
    for (const char letter : {'a', 'b', 'c', 'd'}) {
        replace_with(std::string(kLargestDraftHistory / 2, letter));
    }
    EXPECT_EQ(texts().size(), 3);
}

TEST_F(DraftStoreTest, ADraftOfTheFirstReleaseOpensWhole) {
    store->put(key, with_aside("now", "", 5));
    EXPECT_THAT(texts(), ElementsAre("now"));
    store->put(key, with_aside("now", "before", 5));
    replace_with("next");
    EXPECT_THAT(texts(), ElementsAre("next", "now", "before"));
}

TEST_F(DraftStoreTest, AMergeKeepsTheNewerDraftCurrentAndLosesNothing) {
    const std::string older = with_aside("older", "oldest", 3);
    const std::string newer = with_aside("newer", "its aside", 8);
    for (const auto& [kept, other] : {std::pair(older, newer), std::pair(newer, older)}) {
        store->put(key, merged_draft_value(key, kept, other));
        EXPECT_THAT(texts(), ElementsAre("newer", "its aside", "older", "oldest"));
        EXPECT_EQ(drafts.save("c", {8, typed("from a page left open")}).files, typed("newer"));
    }
    EXPECT_EQ(merged_draft_value(key, "", older), older);
    EXPECT_EQ(merged_draft_value(key, older, ""), older);

    std::string many;
    for (int i = 1; i <= 15; ++i) {
        many = merged_draft_value(key, many, with_aside(std::to_string(i), "", i));
    }
    store->put(key, many);
    drafts.save("c", {100, typed("typed on")});
    EXPECT_EQ(texts().size(), 15);
}

TEST_F(DraftStoreTest, AMergeUnitesPersonalTests) {
    const std::string tests_key = "desk/7/sum/tests";
    store->put(tests_key, merged_draft_value(tests_key, pack_json(Json::array({"1", "2"})),
                                             pack_json(Json::array({"3", "1"}))));
    const TypedFiles command{{"input", "1"}, {"args", "-n"}};
    drafts.add_test(command);
    const auto plain = [](const char* input) { return TypedFiles{{"input", input}}; };
    EXPECT_THAT(drafts.tests(), ElementsAre(plain("1"), plain("2"), plain("3"), command));
    drafts.remove_test(hash_of_test(plain("1")));
    EXPECT_THAT(drafts.tests(), ElementsAre(plain("2"), plain("3"), command));
}

}  // namespace
}  // namespace judge::store
