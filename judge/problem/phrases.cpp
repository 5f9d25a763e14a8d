#include "problem/phrases.hpp"

#include "base/json.hpp"
#include "base/strings.hpp"
#include "problem/course/manifest.hpp"

namespace judge::problem {
namespace {

using Phrases = std::map<std::string, std::string>;

Phrases phrases_of(const Problem& problem, const char* kind) {
    Phrases phrases;
    for (const fs::path& folder : {problem.folder, problem.folder.parent_path() / kSharedFolder}) {
        if (const fs::path file = folder / kPhrasesFile; fs::exists(file)) {
            const Settings settings = Settings::load(file);
            settings.require_schema(1);
            settings.allow_only({"schema", "starters", "groups"});
            phrases.merge(settings.get_or<Phrases>(kind, {}));
        }
    }
    phrases.erase("");
    return phrases;
}

}  // namespace

std::string starter_in_locale(const Problem& problem, std::string text, Locale locale) {
    const Phrases phrases =
        locale == Locale::kChinese ? phrases_of(problem, "starters") : Phrases();
    // Backwards, so that a phrase comes before one that it starts with.
    std::for_each(phrases.rbegin(), phrases.rend(), [&](const auto& phrase) {
        text = replace_all(text, phrase.first, phrase.second);
    });
    return text;
}

Text group_title(const Problem& problem, const std::string& name) {
    Text title = contains(" sample small large main tests secret hidden ", " " + name + " ")
                     ? say("group." + name)
                     : name;
    if (const auto own = phrases_of(problem, "groups").extract(name)) {
        title.set(Locale::kChinese, own.mapped());
    }
    return title;
}

}  // namespace judge::problem
