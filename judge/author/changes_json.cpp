#include "author/changes_json.hpp"

#include "base/json.hpp"

namespace judge::author {
namespace {

Json path_or_null(const fs::path& path) {
    return path.empty() ? Json() : Json(path.string());
}

}  // namespace

Json json_of(const AddedTest& added, Locale locale) {
    Json solutions = Json::array();
    for (const Encounter& encounter : added.encounters) {
        solutions.push_back({{"path", encounter.solution.name},
                             {"expected", problem::code_of(encounter.solution.expected.verdict)},
                             {"verdict", problem::code_of(encounter.verdict)},
                             {"caught", encounter.caught},
                             {"surprising", encounter.surprising},
                             {"message", encounter.message.in(locale)}});
    }
    return {{"name", added.slot.name},
            {"group", added.slot.group},
            {"generated", added.slot.input.empty()},
            {"input", path_or_null(added.slot.input)},
            {"answer", path_or_null(added.slot.answer)},
            {"input_bytes", added.data.input.size()},
            {"answer_bytes", added.data.answer.size()},
            {"solutions", solutions}};
}

Json json_of(const AddedTests& added, Locale locale) {
    Json json{{"added", Json::array()}, {"left", Json::array()}};
    for (const TestSlot& slot : added.slots) {
        json["added"].push_back(slot.name);
    }
    for (const Text& left : added.left) {
        json["left"].push_back(left.in(locale));
    }
    return json;
}

Json json_of(const ListedTest& listed, Locale locale) {
    const problem::Test& test = listed.test;
    return {{"name", test.name},
            {"group", listed.group},
            {"generated", test.recipe.has_value()},
            {"args", test.recipe ? Json(test.recipe->args) : Json()},
            {"input", path_or_null(test.input)},
            {"answer", path_or_null(test.answer)},
            {"input_bytes", listed.fault ? Json() : Json(listed.input_size)},
            {"answer_bytes", listed.fault ? Json() : Json(listed.answer_size)},
            {"fault", listed.fault ? Json(listed.fault->in(locale)) : Json()}};
}

Json json_of(const PinCheck& check, Locale locale) {
    return {{"name", check.name},
            {"status", code_of(check.status)},
            {"message", check.message.in(locale)}};
}

std::string code_of(PinCheck::Status status) {
    constexpr std::array kCodes{"as_pinned", "changed", "repinned", "fault"};
    return kCodes.at(static_cast<size_t>(status));
}

}  // namespace judge::author
