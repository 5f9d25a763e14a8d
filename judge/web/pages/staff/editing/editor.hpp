#pragma once

// What the pages under a problem's Edit tab share.

#include <optional>
#include <string>

#include "author/editing/working_copy.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// The problem that the path names. While this lives, no other request has it.
class Editor {
public:
    explicit Editor(const RequestContext& context);

    const std::string& id() const { return id_; }
    std::string path(const std::string& tab) const { return "/class/" + id_ + "/" + tab; }
    author::WorkingCopy& copy() { return copy_; }
    const author::WorkingCopy& copy() const { return copy_; }
    // As it is edited. Null while its files are broken, which every page then says.
    const Problem* problem() const { return problem_ ? &*problem_ : nullptr; }
    const Problem& sound_problem() const;
    bool is_package() const { return is_package_; }
    bool is_draft() const { return is_draft_; }
    bool has_students_work() const;

    // One step, which returns its words for the list of versions. Any failure is a UserError, and
    // changes nothing.
    void edit(const std::function<Text(const Course&)>& change);
    // After a step of the working copy's own.
    void catch_up();
    // With the course's paths in place of the copy's.
    Text in_course_terms(Text text) const;
    // A UserError if it is one, since a package cannot be edited.
    void refuse_package() const;

    // `reader` differs from the request's own context only in its language.
    HttpResponse page(const RequestContext& reader, const std::string& tab, Json data,
                      const Text& error = {}) const;

private:
    void load();

    const RequestContext& context_;
    std::string id_;
    author::WorkingCopy copy_;
    bool is_package_;
    bool is_draft_ = false;
    // It is a draft on which no student's mark and no other problem rests, so each edit goes
    // straight into the course.
    bool writes_through_ = false;
    std::optional<Problem> problem_;
    Text fault_;
};

// A page shows the statement's own heading, so one that was the title follows it.
void retitle_statements(const author::FileSet& files, const Problem& before, const Text& title);
// Without the folder's path, and the slash after it.
Text without_folder(Text text, const fs::path& folder);
// What a text area held, with the line ends that `like` has.
std::string typed_file(const RequestContext& context, const std::string& field,
                       std::string_view like = "");
// Whether a text area would give it back byte for byte.
bool can_be_typed(const Blob& file);

}  // namespace judge::web
