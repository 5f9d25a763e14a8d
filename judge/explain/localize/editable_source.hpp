#pragma once

#include "engine/revision.hpp"
#include "explain/explanation.hpp"
#include "explain/source_line.hpp"
#include "mutate/edit.hpp"

namespace judge::explain {

// The first that an edit points at.
inline SourceLine spot_of(const mutate::Edit& edit) {
    return {edit.file, edit.lines.front()};
}

// A solution with its driver, and the student's own files read for editing.
class EditableSource {
public:
    struct File {
        std::string name;  // as the student knows it
        std::string path;  // in the build
        syntax::ReadCode read;
    };

    EditableSource(Revision& revision, const Source& solution);
    // `whole` is what was built of it.
    EditableSource(Revision& revision, const Source& solution, Source whole);
    EditableSource(const EditableSource&) = delete;  // the files point into the source
    EditableSource& operator=(const EditableSource&) = delete;

    Revision& revision() const { return revision_; }
    bool is_lab() const { return language().framework != nullptr; }
    const Language& language() const { return *source_.language; }
    const Source& whole() const { return source_; }
    // None for a language that has no row in syntaxes.json.
    const std::vector<File>& files() const { return files_; }

    // Ready for the compiler. The texts are by the numbers of their files.
    Source with_texts(const std::map<size_t, std::string>& texts) const;
    Source with(const mutate::Edit& edit) const;

    // Of what error_lines.sh printed, the lines of these files, as they were built.
    std::vector<SourceLine> lines_in(std::string_view error_lines) const;

    Suspect suspect_at(SourceLine spot, FaultKind kind, Text message) const;

private:
    Revision& revision_;
    Source source_;
    std::vector<File> files_;
};

}  // namespace judge::explain
