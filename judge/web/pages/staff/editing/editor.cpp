#include "web/pages/staff/editing/editor.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "store/change.hpp"
#include "web/handlers.hpp"

namespace judge::web {
namespace {

constexpr Bytes kLargestTypedFile = 256 * kKiB;
constexpr std::pair<const char*, const char*> kEditTabs[] = {
    {"statement", "edit"},   {"settings", "edit/settings"}, {"tests", "tests"},
    {"files", "edit/files"}, {"check", "edit/check"},       {"versions", "edit/versions"}};

bool says_draft(const author::FileSet& files, bool otherwise) try {
    return files.manifest().value("draft", nlohmann::ordered_json(false)) == true;
} catch (const UserError&) {
    return otherwise;
}

}  // namespace

Editor::Editor(const RequestContext& context)
    : context_(context),
      id_(context.problem_id()),
      copy_(context.site.judging.course(), id_),
      is_package_(context.site.judging.course().package_of(id_).has_value()) {
    const auto rules = context.rules->problems.find(id_);
    const bool serves_as_draft = rules != context.rules->problems.end() &&
                                 (rules->second.is_draft || rules->second.is_quarantined);
    is_draft_ = says_draft(copy_.published_files(), serves_as_draft);
    const auto shares_its_tests = [&](const auto& other) {
        return other.second.tests_from == id_ && !other.second.is_gone;
    };
    writes_through_ = is_draft_ && serves_as_draft && !has_students_work() &&
                      std::ranges::none_of(context.rules->problems, shares_its_tests);
    load();
}

void Editor::load() try {
    problem_ = copy_.course().load(id_);
    fault_ = {};
} catch (const std::exception& fault) {
    problem_.reset();
    fault_ = in_course_terms(text_of(fault));
}

const Problem& Editor::sound_problem() const {
    return problem_ ? *problem_ : throw UserError(fault_);
}

bool Editor::has_students_work() const {
    Store& store = context_.site.store;
    std::vector<Id> students;
    for (const term::User& user : store.users()) {
        if (user.role == term::Role::kStudent) {
            students.push_back(user.id);
        }
    }
    return !store.submissions({.problem = id_, .limit = 1, .among = students}).empty() ||
           std::ranges::count(store.ledger(), id_, &term::Decision::problem) != 0;
}

void Editor::edit(const std::function<Text(const Course&)>& change) try {
    refuse_package();
    copy_.edit(context_.author(), [&](const Course& course) {
        Text words = change(course);
        copy_.files().set_draft(is_draft_);  // only Publish and Retire change that
        return words;
    });
    catch_up();
} catch (const HttpError&) {
    throw;
} catch (const fs::filesystem_error& error) {
    throw UserError(
        in_course_terms(say("usage.unwritable", error.path1().string(), error.code().message())));
} catch (const std::exception& error) {
    throw UserError(in_course_terms(text_of(error)));
}

void Editor::catch_up() {
    load();
    if (!writes_through_ || copy_.changes().empty() || !copy_.conflicts().empty()) {
        return;
    }
    copy_.publish(copy_.files());
    worker::Revisions& revisions = context_.site.judging.revisions();
    try {
        const std::shared_ptr<worker::ServedProblem> successor = revisions.prepare(id_);
        const Problem& next = successor->revision.problem();
        if (!next.is_draft) {
            return;
        }  // somebody published it on disk meanwhile
        if (term::ProblemRules::of(next) != context_.rules->problems.at(id_)) {
            // Its effects reach no student, so nobody is asked.
            store::try_change(
                context_.site.store, worker::Rulebook::reload(next, say("edit.log.draft", id_)),
                context_.author(), [](Store&, const store::Outcome&) { return true; });
        }
        revisions.adopt(successor);
        context_.site.rulebook.look_again();
    } catch (const Error&) {
        // A draft may be unfinished. Check says why it cannot be judged.
    }
}

Text Editor::in_course_terms(Text text) const {
    return without_folder(without_folder(std::move(text), copy_.course().root()),
                          context_.site.judging.course().root());
}

void Editor::refuse_package() const {
    if (is_package_) {
        throw UserError(say("edit.package"));
    }
}

HttpResponse Editor::page(const RequestContext& reader, const std::string& tab, Json data,
                          const Text& error) const {
    const size_t changes = copy_.changes().size();
    for (const auto& [name, place] : kEditTabs) {
        data["edit_tabs"].push_back({{"url", url_path(path(place))},
                                     {"label", reader.words(say(std::string("edit.tab.") + name))},
                                     {"current", data.value("section", tab) == name}});
    }
    for (const std::string& name : copy_.conflicts()) {
        data["conflicts"].push_back(
            {{"conflict", name},
             {"conflict_path", url_path(name)},
             {"words", reader.words(say("edit.conflict", copy_.files().shown_name(name)))}});
    }
    const Text standing = is_package_                 ? say("edit.package")
                          : copy_.is_half_published() ? say("edit.half_published", id_)
                          : changes != 0              ? say("edit.unpublished", changes)
                                         : say(is_draft_ ? "edit.is_draft" : "edit.is_live");
    data.update({{"on_edit", true},
                 {"wide", true},
                 {"is_package", is_package_},
                 {"standing_words", reader.words(standing)},
                 {"may_publish", !is_package_ && (is_draft_ || changes != 0) && tab != "check"},
                 {"fault", reader.words(fault_)},
                 {"error", reader.words(in_course_terms(error))},
                 {"problem", id_},
                 {"problem_path", url_path(id_)},
                 {"has_marking", !reader.rules->rubric_of(id_).empty()}});
    if (!is_draft_ && fault_.empty()) {
        handlers::add_file_alerts(reader, {id_}, data);
    }
    return reader.page("edit_" + tab,
                       say("site.tab.edit") + " · " + (problem_ ? problem_->title : id_),
                       std::move(data));
}

void retitle_statements(const author::FileSet& files, const Problem& before, const Text& title) {
    for (const auto& [locale, statement] : before.statements) {
        const std::string name = "problems/" + statement.file.filename().string();
        const std::string text = files.open(name).text();
        const std::string heading = "# " + before.title.in(locale);
        if (text.starts_with(heading + "\n") || text.starts_with(heading + "\r\n")) {
            files.put(name, Blob::of("# " + title.in(locale) + text.substr(heading.size())));
        }
    }
}

Text without_folder(Text text, const fs::path& folder) {
    for (const Locale locale : kLocales) {
        text.set(locale, replace_all(text.in(locale), folder.native() + "/", ""));
    }
    return text;
}

std::string typed_file(const RequestContext& context, const std::string& field,
                       std::string_view like) {
    const std::string text = context.text_area(field);
    return contains(like, "\r\n") ? replace_all(text, "\n", "\r\n") : text;
}

bool can_be_typed(const Blob& file) {
    if (file.size() > kLargestTypedFile) {
        return false;
    }
    const std::string text = file.text();
    const std::string plain = replace_all(text, "\r\n", "\n");
    for (std::string_view rest = plain; !rest.empty();) {
        const Character next = first_character(rest);
        if (next.code_point <= 0 || next.code_point == '\r') {
            return false;
        }
        rest.remove_prefix(next.bytes.size());
    }
    return plain == text || replace_all(plain, "\n", "\r\n") == text;
}

}  // namespace judge::web
