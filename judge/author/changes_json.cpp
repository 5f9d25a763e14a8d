#include "author/changes_json.hpp"

#include "base/json.hpp"

namespace judge::author {
namespace {

Json path_or_null(const fs::path& path) {
    return path.empty() ? Json() : Json(path.string());
}

template <typename Files, typename Name>
Json names_of_files(const Files& files, Name name) {
    Json names = Json::array();
    std::ranges::transform(files, std::back_inserter(names), name);
    return names;
}

Json texts_json(const std::vector<Text>& texts, Locale locale) {
    Json json = Json::array();
    for (const Text& text : texts) {
        json.push_back(text.in(locale));
    }
    return json;
}

Json status_json(const std::optional<int>& status) {
    return status ? Json(*status) : Json("any");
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
    const engine::TestCase& data = added.data;
    const auto path_if = [&](bool exists, const char* ending) {
        return exists && !added.slot.stem.empty() ? Json(added.slot.stem.string() + ending)
                                                  : Json();
    };
    return {{"name", added.slot.name},
            {"group", added.slot.group},
            {"generated", added.slot.stem.empty()},
            {"input", path_if(!data.input.empty() || !data.is_command(), ".in")},
            {"answer", path_if(data.judges_output, ".ans")},
            {"args", data.args},
            {"files", names_of_files(data.files, &NamedBlob::name)},
            {"expected_files", names_of_files(data.expected_files, &NamedBlob::name)},
            {"status", status_json(data.status)},
            {"input_bytes", added.data.input.size()},
            {"answer_bytes", added.data.answer.size()},
            {"notes", texts_json(added.notes, locale)},
            {"solutions", solutions}};
}

Json json_of(const AddedTests& added, Locale locale) {
    Json json{{"added", Json::array()},
              {"left", texts_json(added.left, locale)},
              {"notes", texts_json(added.notes, locale)}};
    for (const TestSlot& slot : added.slots) {
        json["added"].push_back(slot.name);
    }
    return json;
}

Json json_of(const ListedTest& listed, Locale locale) {
    const problem::Test& test = listed.test;
    return {
        {"name", test.name},
        {"group", listed.group},
        {"generated", test.recipe.has_value()},
        {"args", test.recipe         ? Json(test.recipe->args)
                 : test.is_command() ? Json(test.args)
                                     : Json()},
        {"files", names_of_files(test.files, &problem::Files::value_type::first)},
        {"expected_files", names_of_files(test.expected_files, &problem::Files::value_type::first)},
        {"status", status_json(test.status)},
        {"title", test.title.empty() ? Json() : Json(test.title.in(locale))},
        {"points", test.weight ? Json(*test.weight) : Json()},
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
