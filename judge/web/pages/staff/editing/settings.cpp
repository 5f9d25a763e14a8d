// The form for problem.json. It writes only the keys whose fields were changed, so all else stays.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "author/corrections.hpp"
#include "base/strings.hpp"
#include "problem/comparison.hpp"
#include "problem/course/manifest.hpp"
#include "problem/yaml.hpp"
#include "report/json_report.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/edit_form.hpp"
#include "web/pages/staff/editing/editor.hpp"

namespace judge::web::handlers {
namespace {

using Manifest = nlohmann::ordered_json;

constexpr size_t kBlankRubricRows = 3;
constexpr const char* kRuleKeys[] = {"forbid", "recursive", "no_loops"};

std::string row_field(const char* name, size_t row) {
    return fmt::format("{}-{}", name, row);
}
std::string in_a_line(const Manifest& list) {
    return fmt::to_string(fmt::join(list.get<std::vector<std::string>>(), ", "));
}
std::string chinese_of(const Text& title) {
    return title.in(Locale::kChinese) == title.english() ? "" : title.in(Locale::kChinese);
}

// As problem.json declares them, and then those that only have a folder.
std::vector<Manifest> group_rows(const Problem& problem, const Manifest& manifest) {
    std::vector<Manifest> rows = manifest.value("groups", Manifest::array());
    for (const problem::Group& group : problem.groups) {
        if (std::ranges::none_of(
                rows, [&](const Manifest& row) { return row.at("name") == group.name; })) {
            rows.push_back(
                {{"name", group.name}, {"points", Manifest(report::number_json(group.points))}});
        }
    }
    return rows;
}

FormValues settings_values(const Problem& problem, const Manifest& manifest,
                           const Languages& languages) {
    const auto number = [](const Manifest& object, const char* key) {
        return object.contains(key) ? object[key].dump() : "";
    };
    const Manifest compare = manifest.value("compare", Manifest::object());
    FormValues values{
        {"heading", say("term.title"), problem.title.english()},
        {"heading_zh", say("term.title_zh"), chinese_of(problem.title)},
        {"time_limit_s", say("edit.time_limit_s"), number(manifest, "time_limit_s")},
        {"memory_limit_mib", say("edit.memory_limit_mib"), number(manifest, "memory_limit_mib")},
        {"mode", say("edit.mode"), problem::mode_of(problem.checker_args)},
        {"float_tolerance", say("edit.float_tolerance"), number(compare, "float_tolerance")},
        {"feedback", say("term.feedback"), to_lower(trim(manifest.value("feedback", "line")))},
        checkbox("prompts", say("edit.prompts"), problem.has_prompts)};
    for (const char* key : kRuleKeys) {
        values.push_back(
            {key, say(std::string("edit.") + key),
             in_a_line(manifest.value("rules", Manifest::object()).value(key, Manifest::array()))});
    }
    for (const Language& language : languages.all()) {
        values.push_back(
            checkbox("language-" + language.id, language.name,
                     std::ranges::any_of(problem.languages, [&](const std::string& name) {
                         return languages.named(name) == &language;
                     })));
    }
    std::vector<Manifest> groups = group_rows(problem, manifest);
    groups.push_back(Manifest::object());
    for (size_t i = 0; i < groups.size(); ++i) {
        const Text label = say("column.group") + " " + Text(i + 1);
        values.insert(
            values.end(),
            {{row_field("group", i), label, groups[i].value("name", "")},
             {row_field("points", i), label, number(groups[i], "points")},
             {row_field("scoring", i), label, to_lower(trim(groups[i].value("scoring", "all")))},
             {row_field("requires", i), label,
              in_a_line(groups[i].value("requires", Manifest::array()))},
             checkbox(row_field("hidden", i), label, groups[i].value("hidden", false))});
    }
    for (size_t i = 0; i < problem.rubric.size() + kBlankRubricRows; ++i) {
        const problem::RubricItem item =
            i < problem.rubric.size() ? problem.rubric[i] : problem::RubricItem();
        const Text label = say("edit.rubric.item") + " " + Text(i + 1);
        values.insert(values.end(), {{row_field("item", i), label, item.title.english()},
                                     {row_field("item_zh", i), label, chinese_of(item.title)},
                                     {row_field("worth", i), label,
                                      item.id.empty() ? "" : format_points(item.points)}});
    }
    return values;
}

class SentSettings {
public:
    SentSettings(const RequestContext& context, const Problem& problem, Manifest manifest)
        : context_(context),
          problem_(problem),
          manifest_(std::move(manifest)),
          old_(settings_values(problem, manifest_, context.site.judging.engine().languages)) {
        refuse_if_stale(context, old_);
        if (is_changed({"heading"})) {
            manifest_["title"] = title_in("heading", "heading_zh", say("term.title"));
        }
        set_number(manifest_, "time_limit_s", 0.01, 600);
        set_number(manifest_, "memory_limit_mib", 8, 65536);
        if (is_changed({"feedback"})) {
            manifest_["feedback"] = context.field("feedback");
        }
        if (is_changed({"prompts"})) {
            manifest_["prompts"] = !context.field("prompts").empty();
        }
        set_comparison();
        set_rules();
        set_languages();
        if (is_changed({"group-", "points-", "scoring-", "requires-", "hidden-"})) {
            set_groups();
        }
        if (is_changed({"item", "worth-"})) {
            set_rubric();
        }
    }

    const Manifest& manifest() const { return manifest_; }
    const std::map<std::string, std::string>& renamed_groups() const { return renamed_; }

private:
    bool is_changed(std::initializer_list<std::string_view> prefixes) const {
        return std::ranges::any_of(old_, [&](const FormValue& one) {
            return std::ranges::any_of(
                       prefixes,
                       [&](std::string_view prefix) { return one.field.starts_with(prefix); }) &&
                   context_.trimmed_field(one.field) != one.value;
        });
    }

    Manifest number_in(const std::string& field, const Text& label, double least,
                       double most) const {
        const std::optional<double> number =
            problem::parse_decimal(replace_all(context_.field(field), ",", "."));
        if (!number || !(*number >= least && *number <= most)) {
            throw UserError(say("term.number", label, format_points(least), format_points(most)));
        }
        return *number == std::floor(*number) ? Manifest(static_cast<std::int64_t>(*number))
                                              : Manifest(*number);
    }

    Manifest title_in(const std::string& field, const std::string& field_zh,
                      const Text& label) const {
        const std::string english = context_.trimmed_field(field);
        const std::string chinese = context_.trimmed_field(field_zh);
        if (english.empty() && chinese.empty()) {
            throw UserError(say("edit.empty", label));
        }
        return english.empty() || chinese.empty() ? Manifest(english + chinese)
                                                  : Manifest{{"en", english}, {"zh", chinese}};
    }

    std::vector<std::string> list_in(const std::string& field) const {
        const std::string lines =
            replace_all(replace_all(context_.field(field), "，", "\n"), ",", "\n");
        std::vector<std::string> names;
        for (const std::string_view name : split_lines(lines)) {
            names.emplace_back(trim(name));
        }
        std::erase(names, "");
        return names;
    }

    static void set_or_erase(Manifest& object, const char* key, const Manifest& value,
                             bool is_usual) {
        if (is_usual) {
            object.erase(key);
        } else {
            object[key] = value;
        }
    }

    void set_number(Manifest& object, const char* key, double least, double most) const {
        if (is_changed({key})) {
            object[key] = number_in(key, say(std::string("edit.") + key), least, most);
        }
    }

    void set_comparison() {
        if (!context_.request.form.contains("mode") || !is_changed({"mode", "float_tolerance"})) {
            return;
        }
        Manifest compare = is_changed({"mode"}) ? Manifest::object()
                                                : manifest_.value("compare", Manifest::object());
        compare["mode"] = context_.field("mode");
        compare.erase("float_tolerance");
        if (!context_.trimmed_field("float_tolerance").empty()) {
            compare["float_tolerance"] =
                number_in("float_tolerance", say("edit.float_tolerance"), 0, 1e6);
        }
        manifest_["compare"] = compare;
    }

    void set_rules() {
        Manifest rules = manifest_.value("rules", Manifest::object());
        for (const char* key : kRuleKeys) {
            const std::vector<std::string> names =
                split_words(fmt::to_string(fmt::join(list_in(key), " ")));
            set_or_erase(rules, key, names, names.empty());
        }
        set_or_erase(manifest_, "rules", rules, rules.empty());
    }

    void set_languages() {
        std::vector<std::string> ids;
        for (const Language& language : context_.site.judging.engine().languages.all()) {
            if (!context_.field("language-" + language.id).empty()) {
                ids.push_back(language.id);
            }
        }
        if (is_changed({"language-"})) {
            set_or_erase(manifest_, "languages", ids, ids.empty());
        }
    }

    void set_groups() {
        std::vector<Manifest> rows = group_rows(problem_, manifest_);
        rows.push_back(Manifest::object());
        Manifest groups = Manifest::array();
        for (size_t i = 0; i < rows.size(); ++i) {
            const std::string old = rows[i].value("name", "");
            const std::string name = context_.trimmed_field(row_field("group", i));
            if (name.empty() && std::ranges::any_of(problem_.tests, [&](const problem::Test& test) {
                    return problem_.groups[test.group].name == old;
                })) {
                throw UserError(say("edit.group_has_tests", old));
            }
            if (name.empty()) {
                continue;
            }
            if (!old.empty() && old != name) {
                renamed_[old] = name;
            }
            Manifest& row = groups.emplace_back(rows[i]);
            row["name"] = name;
            row["points"] =
                number_in(row_field("points", i), say("term.points") + " (" + name + ")", 0, 1e6);
            const std::string scoring = context_.field(row_field("scoring", i));
            const std::vector<std::string> required = list_in(row_field("requires", i));
            set_or_erase(row, "hidden", true, context_.field(row_field("hidden", i)).empty());
            set_or_erase(row, "scoring", scoring, scoring == "all" || scoring.empty());
            set_or_erase(row, "requires", required, required.empty());
        }
        for (Manifest& row : groups) {
            for (size_t i = 0; row.contains("requires") && i < row["requires"].size(); ++i) {
                const auto renamed = renamed_.find(row["requires"][i]);
                row["requires"][i] =
                    renamed == renamed_.end() ? row["requires"][i] : Manifest(renamed->second);
            }
        }
        set_or_erase(manifest_, "groups", groups, groups.empty());
    }

    // The points that were given hang on an item's id. It goes with its title to another row, and
    // else
    // stays in its row under a new title.
    std::vector<std::string> rubric_ids(const std::vector<Manifest>& titles) const {
        std::vector<std::string> ids(titles.size());
        const auto is_free = [&](const std::string& id) {
            return std::ranges::count(ids, id) == 0;
        };
        for (size_t i = 0; i < titles.size(); ++i) {
            for (const problem::RubricItem& item : problem_.rubric) {
                const bool is_same =
                    !titles[i].is_null() && to_lower(Json(titles[i]).get<Text>().english()) ==
                                                to_lower(item.title.english());
                ids[i] = is_same && ids[i].empty() && is_free(item.id) ? item.id : ids[i];
            }
        }
        for (size_t i = 0; i < titles.size(); ++i) {
            if (ids[i].empty() && i < problem_.rubric.size() && is_free(problem_.rubric[i].id)) {
                ids[i] = problem_.rubric[i].id;
            }
            // No id comes back, so no new item finds an old one's points.
            ids[i] = ids[i].empty() ? "item-" + random_token(3) : ids[i];
        }
        return ids;
    }

    void set_rubric() {
        std::vector<Manifest> titles(problem_.rubric.size() + kBlankRubricRows);
        for (size_t i = 0; i < titles.size(); ++i) {
            const std::string typed = context_.trimmed_field(row_field("item", i)) +
                                      context_.trimmed_field(row_field("item_zh", i));
            if (!typed.empty() || (i >= problem_.rubric.size() &&
                                   !context_.trimmed_field(row_field("worth", i)).empty())) {
                titles[i] = title_in(row_field("item", i), row_field("item_zh", i),
                                     say("edit.rubric.item"));
            }
        }
        const std::vector<std::string> ids = rubric_ids(titles);
        Manifest rubric = Manifest::array();
        for (size_t i = 0; i < titles.size(); ++i) {
            if (!titles[i].is_null()) {
                rubric.push_back({{"id", ids[i]},
                                  {"title", titles[i]},
                                  {"points", number_in(row_field("worth", i),
                                                       say("term.points") + " (" +
                                                           Json(titles[i]).get<Text>() + ")",
                                                       0.01, 1e6)}});
            }
        }
        set_or_erase(manifest_, "rubric", rubric, rubric.empty());
    }

    const RequestContext& context_;
    const Problem& problem_;
    Manifest manifest_;
    const FormValues old_;
    std::map<std::string, std::string> renamed_;
};

HttpResponse settings_page(const RequestContext& context, const Editor& editor, const Text& error) {
    const Problem* problem = editor.problem();
    if (problem == nullptr || editor.is_package()) {
        return editor.page(context, "settings", Json::object(), error);
    }
    const Languages& languages = context.site.judging.engine().languages;
    Json form =
        form_data(context, settings_values(*problem, editor.copy().files().manifest(), languages),
                  context.request.method == "POST");
    const auto options = [&](const std::string& prefix, std::initializer_list<const char*> names,
                             const std::string& field) {
        Json all;
        for (const char* name : names) {
            all.push_back(option_data(name, context.words(say(prefix + name)), form.at(field)));
        }
        return all;
    };
    Json data{
        {"compares", !problem->checker && problem->harness->has_answers},
        {"reads_input", problem->harness->has_answers},
        {"is_lab", !problem->harness->takes_input},
        {"modes", options("edit.mode.", {"lines", "tokens", "exact", "pattern"}, "mode")},
        {"feedback_options", options("edit.feedback.", {"line", "example", "verdict"}, "feedback")},
        {"has_rules", !problem->source_rules.empty() || !error.empty()}};
    for (const Language& language : languages.all()) {
        data["languages"].push_back({{"language", language.id},
                                     {"name", language.name},
                                     {"ticked", form.at("language-" + language.id)}});
    }
    for (size_t i = 0; form.contains(row_field("group", i)); ++i) {
        data["groups"].push_back(
            {{"row", std::to_string(i)},
             {"name", form[row_field("group", i)]},
             {"points", form[row_field("points", i)]},
             {"requires", form[row_field("requires", i)]},
             {"hidden", form[row_field("hidden", i)]},
             {"scorings", options("edit.scoring.", {"all", "each", "best", "deduct"},
                                  row_field("scoring", i))}});
    }
    for (size_t i = 0; form.contains(row_field("item", i)); ++i) {
        data["items"].push_back({{"row", std::to_string(i)},
                                 {"item", form[row_field("item", i)]},
                                 {"item_zh", form[row_field("item_zh", i)]},
                                 {"worth", form[row_field("worth", i)]}});
    }
    data["form"] = std::move(form);
    return editor.page(context, "settings", std::move(data), error);
}

}  // namespace

HttpResponse edit_settings(RequestContext& context) {
    return settings_page(context, Editor(context), {});
}

HttpResponse save_settings(RequestContext& context) {
    Editor editor(context);
    try {
        editor.edit([&](const Course& course) {
            const author::FileSet files = editor.copy().files();
            const Problem before = course.load(editor.id());
            const SentSettings sent(context, before, files.manifest());
            if (sent.manifest() != files.manifest()) {
                files.save_manifest(sent.manifest());
            }
            // It refuses a group's name that is no folder's.
            retitle_statements(files, before, problem::read_problem_folder(before.folder).title);
            for (const auto& [from, to] : sent.renamed_groups()) {
                author::rename_group(before, from, to);
            }
            course.load(editor.id());
            return say("edit.version.settings");
        });
        return redirect_to(editor.path("edit/settings"), "saved");
    } catch (const UserError& error) {
        return refused(settings_page(context, editor, error.text()), error);
    }
}

}  // namespace judge::web::handlers
