#include "explain/localize/switched_build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace judge::explain {
namespace {

constexpr int kMaxBuildRounds = 6;

// The compiler may blame another line for these: one that is no longer reached, or that reads what
// is no longer assigned.
bool changes_flow(const EditableSource& editable, const mutate::Edit& edit) {
    const syntax::ReadCode& read = editable.files()[edit.file].read;
    return std::ranges::any_of(mutate::parts_changed_by(read, edit), [&](size_t number) {
        const syntax::Part& part = read.parts[number];
        return part.role == syntax::Part::Role::kGap || edit.kind == FaultKind::kLogic ||
               (part.role != syntax::Part::Role::kValue &&
                edit.patches.front().offset == read.code.offset(part.span.begin));
    });
}

}  // namespace

class SwitchedBuild::Maker {
public:
    Maker(const EditableSource& editable, const std::vector<const mutate::Edit*>& edits)
        : editable_(editable), edits_(edits), sites_(editable.files().size()) {}

    std::optional<SwitchedBuild> make() {
        return editable_.language().interpreted ? patched_as_it_runs() : compiled();
    }

private:
    compile::Build build(const std::map<size_t, std::string>& texts) const {
        Source source = editable_.with_texts(texts);
        source.language = source.language->switched.get();
        return editable_.revision().engine().compiler.build(source);
    }

    std::optional<SwitchedBuild> patched_as_it_runs() const {
        const compile::Build plain = build({});
        if (!plain.program) {
            return std::nullopt;
        }
        SwitchedBuild result(editable_, *plain.program);
        std::string list;
        for (size_t file = 0; file < editable_.files().size(); ++file) {
            const syntax::ReadCode& read = editable_.files()[file].read;
            const size_t first = result.sites_.size();
            list += fmt::format("{} {}\n", first, editable_.files()[file].path);
            result.sites_.resize(first + read.code.line(read.code.size()) + 1);
            for (const syntax::Part& part : read.parts) {
                for (size_t at = part.span.begin; at < part.span.end; ++at) {
                    result.sites_[first + read.code.line(at)] = {file, read.code.line(at)};
                }
            }
        }
        result.file_list_ = Blob::of(list);
        for (const mutate::Edit* edit : edits_) {
            std::string& words = result.switches_[edit] = fmt::format("1 {}", edit->file);
            for (const mutate::Patch& patch : edit->patches) {
                const std::vector<unsigned char> bytes(patch.text.begin(), patch.text.end());
                words +=
                    fmt::format(" {} {} x{:02x}", patch.offset, patch.size, fmt::join(bytes, ""));
            }
        }
        return result;
    }

    std::optional<SwitchedBuild> compiled() {
        for (int round = 0; round < kMaxBuildRounds; ++round) {
            place_edits();
            std::map<size_t, std::string> texts;
            origins_.clear();
            for (size_t file = 0; file < sites_.size(); ++file) {
                mutate::SwitchedText switched =
                    mutate::switched_text(editable_.files()[file].read, sites_[file]);
                texts[file] = std::move(switched.text);
                origins_.push_back(std::move(switched.lines));
            }
            const compile::Build attempt = build(texts);
            if (attempt.program) {
                return finished(*attempt.program);
            }
            if (!leave_out_blamed(attempt.diagnostics) && !leave_out_suspected()) {
                break;
            }
        }
        return std::nullopt;
    }

    // An edit's number is one more than its place in the list. Site 0 is the time before any other.
    void place_edits() {
        size_t count = 1;
        for (size_t file = 0; file < sites_.size(); ++file) {
            const syntax::ReadCode& read = editable_.files()[file].read;
            sites_[file].clear();
            for (size_t part = 0; part < read.parts.size(); ++part) {
                if (mutate::can_switch(read, read.parts[part]) &&
                    !refused_parts_.contains({file, part})) {
                    sites_[file][part].number = count++;
                }
            }
        }
        for (size_t i = 0; i < edits_.size(); ++i) {
            if (edits_[i] == nullptr) {
                continue;
            }
            std::map<size_t, mutate::SwitchSite>& sites = sites_[edits_[i]->file];
            const std::vector<size_t> parts =
                mutate::parts_changed_by(editable_.files()[edits_[i]->file].read, *edits_[i]);
            if (!std::ranges::all_of(parts, [&](size_t part) { return sites.contains(part); })) {
                turned_away_.push_back(std::exchange(edits_[i], nullptr));
                continue;
            }
            for (const size_t part : parts) {
                sites[part].edits[i + 1] = edits_[i];
            }
        }
    }

    bool leave_out_blamed(std::string_view error_lines) {
        std::vector<std::pair<size_t, mutate::SwitchedText::Origin>> blamed;
        for (const auto& [file, line] : editable_.lines_in(error_lines)) {
            if (line < origins_[file].size() && origins_[file][line].part) {
                blamed.emplace_back(file, origins_[file][line]);
            }
        }
        // A part's own text may be blamed for what one of its edits did, as to its type.
        std::set<std::pair<size_t, size_t>> with_bad_edit;
        for (const auto& [file, origin] : blamed) {
            if (origin.edit) {
                with_bad_edit.emplace(file, origin.part.value_or(0));
                edits_[*origin.edit - 1] = nullptr;
            }
        }
        for (const auto& [file, origin] : blamed) {
            const std::pair part(file, origin.part.value_or(0));
            if (!origin.edit && !with_bad_edit.contains(part)) {
                refused_parts_.insert(part);
            }
        }
        return !blamed.empty();
    }

    // First what changes the flow; then, as for a method that has grown too large, the rarer half.
    bool leave_out_suspected() {
        const auto count = [&] {
            return edits_.size() - static_cast<size_t>(std::ranges::count(edits_, nullptr));
        };
        const size_t before = count();
        for (const mutate::Edit*& edit : edits_) {
            if (edit != nullptr && changes_flow(editable_, *edit)) {
                turned_away_.push_back(std::exchange(edit, nullptr));
            }
        }
        if (count() == before) {
            std::erase(edits_, nullptr);
            edits_.resize(before / 2);
        }
        return before != 0;
    }

    SwitchedBuild finished(const compile::Program& program) {
        SwitchedBuild result(editable_, program);
        result.sites_.emplace_back();
        for (size_t file = 0; file < sites_.size(); ++file) {
            const syntax::ReadCode& read = editable_.files()[file].read;
            for (const auto& [number, site] : sites_[file]) {
                const syntax::Span span = read.parts[number].span;
                result.sites_.push_back(
                    {file, read.code.line(span.begin - (span.empty() ? 1 : 0))});
                for (const auto& [edit_number, edit] : site.edits) {
                    std::string& words =
                        result.switches_.try_emplace(edit, std::to_string(edit_number))
                            .first->second;
                    words += " " + std::to_string(site.number);
                }
            }
        }
        result.turned_away_ = std::move(turned_away_);
        return result;
    }

    const EditableSource& editable_;
    std::vector<const mutate::Edit*> edits_;  // null for one that is left out
    std::vector<const mutate::Edit*> turned_away_;
    std::set<std::pair<size_t, size_t>> refused_parts_;
    // By file.
    std::vector<std::map<size_t, mutate::SwitchSite>> sites_;
    std::vector<std::vector<mutate::SwitchedText::Origin>> origins_;
};

bool SwitchedBuild::can_hold(const EditableSource& editable, const mutate::Edit& edit) {
    return editable.language().switched &&
           (editable.language().interpreted ||
            !mutate::parts_changed_by(editable.files()[edit.file].read, edit).empty());
}

std::optional<SwitchedBuild> SwitchedBuild::of(const EditableSource& editable,
                                               const std::vector<const mutate::Edit*>& edits) try {
    return editable.language().switched && !editable.files().empty() ? Maker(editable, edits).make()
                                                                     : std::nullopt;
} catch (const JudgeError&) {
    return std::nullopt;  // this machine's toolchain does not take the flags
}

}  // namespace judge::explain
