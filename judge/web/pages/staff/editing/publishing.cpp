#include "web/pages/staff/editing/publishing.hpp"

#include "intake/file_names.hpp"
#include "problem/course/shared_tests.hpp"
#include "web/change.hpp"

namespace judge::web {
namespace {

// The rules know which groups are hidden, and not which tests are in them.
std::vector<std::string> tests_uncovered(Revision& before, Revision& after) {
    std::set<Digest> hidden;
    for (size_t i = 0; i < before.problem().tests.size(); ++i) {
        if (before.problem().groups[before.problem().tests[i].group].hidden) {
            hidden.insert(before.tests().hashes(i).given);
        }
    }
    std::vector<std::string> names;
    for (size_t i = 0; i < after.problem().tests.size(); ++i) {
        const problem::Test& test = after.problem().tests[i];
        if (!after.problem().groups[test.group].hidden &&
            hidden.contains(after.tests().hashes(i).given)) {
            names.push_back(test.name);
        }
    }
    return names;
}

std::vector<Text> notes_on_publishing(worker::Revisions& revisions, const Editor& editor,
                                      Revision& successor) try {
    const std::shared_ptr<Revision> before =
        editor.is_draft() ? nullptr : revisions.find(editor.id());
    const std::vector<std::string> names = before && before->problem().harness->takes_input
                                               ? tests_uncovered(*before, successor)
                                               : std::vector<std::string>();
    return names.empty() ? std::vector<Text>()
                         : std::vector{say("edit.effect.uncovered", intake::list_of_names(names))};
} catch (const JudgeError&) {
    return {};  // the revision that serves is broken, and this may be its repair
}

}  // namespace

std::vector<std::string> followers_of(const RequestContext& context, const std::string& id) {
    worker::Judging& judging = context.site.judging;
    std::vector<std::string> followers = problem::SharedTests(judging.course()).others_of(id);
    std::erase_if(followers, [&](const std::string& one) {
        return judging.revisions().status(one).has_changed;
    });
    return followers;
}

void reload_followers(const RequestContext& context, const std::vector<std::string>& followers) {
    worker::Revisions& revisions = context.site.judging.revisions();
    for (const std::string& id : followers) {
        if (!revisions.status(id).has_changed || revisions.has_new_rules(id)) {
            continue;
        }
        if (const Text fault = revisions.reload(id); !fault.empty()) {
            context.site.store.log(context.author(),
                                   say("edit.log.kept_tests", id,
                                       without_folder(fault, context.site.judging.course().root())),
                                   {}, /*is_notice=*/true);
        }
    }
}

std::optional<HttpResponse> publish_or_ask(const RequestContext& context, Editor& editor,
                                           bool as_draft) {
    author::WorkingCopy& copy = editor.copy();
    worker::Revisions& revisions = context.site.judging.revisions();
    const author::FrozenProblem frozen = copy.freeze();
    if (frozen.key != author::key_of_files(copy.hashes()) || !copy.conflicts().empty()) {
        throw HttpError(409, say("edit.changed_meanwhile"));
    }
    std::shared_ptr<worker::ServedProblem> successor;
    try {
        frozen.files.set_draft(as_draft);
        successor = revisions.prepare(editor.id(), frozen.course);
    } catch (const std::exception& fault) {
        throw HttpError(
            409, say("site.reload.refused", without_folder(text_of(fault), frozen.course.root())));
    }
    std::vector<std::string> names;
    for (const std::string& name :
         author::differing_names(frozen.files.hashes(), copy.published_hashes())) {
        names.push_back(frozen.files.shown_name(name));
    }
    // The key ties a confirmation to these very files.
    store::Change change = worker::Rulebook::reload(
        successor->revision.problem(),
        say(as_draft ? "edit.log.retired" : "edit.log.published", editor.id(),
            intake::list_of_names(names), frozen.key.substr(0, 8)));
    const std::vector<Text> notes =
        as_draft ? std::vector<Text>()
                 : notes_on_publishing(revisions, editor, successor->revision);
    change.apply = [&, apply = change.apply](Store& store) {
        store::Deed deed = apply(store);
        deed.notes.insert(deed.notes.end(), notes.begin(), notes.end());
        return deed;
    };
    std::vector<std::string> followers = followers_of(context, editor.id());
    // The copy lacks what no judging reads, such as empty folders.
    followers.push_back(editor.id());
    change.finish = [&] {
        try {
            copy.publish(frozen.files);
        } catch (const std::system_error& error) {
            throw UserError(say("usage.unwritable", editor.id(), error.code().message()));
        }
    };
    if (std::optional<HttpResponse> question = apply_or_ask(context, change)) {
        return question;
    }
    revisions.adopt(successor);
    reload_followers(context, followers);
    context.site.rulebook.look_again();
    copy.history().record(copy.files(), context.author(),
                          say(as_draft ? "edit.version.retired" : "edit.version.published"));
    copy.discard();
    return std::nullopt;
}

}  // namespace judge::web
