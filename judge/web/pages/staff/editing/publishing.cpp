#include "web/pages/staff/editing/publishing.hpp"

#include "intake/file_names.hpp"
#include "web/change.hpp"

namespace judge::web {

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
    // The copy may differ from the course in what no judging reads, such as an empty folder.
    if (revisions.status(editor.id()).has_changed && !revisions.has_new_rules(editor.id())) {
        revisions.reload(editor.id());
    }
    context.site.rulebook.look_again();
    copy.history().record(copy.files(), context.author(),
                          say(as_draft ? "edit.version.retired" : "edit.version.published"));
    copy.discard();
    return std::nullopt;
}

}  // namespace judge::web
