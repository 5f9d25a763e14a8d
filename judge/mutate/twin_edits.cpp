// The same edit in several places: a slip is copied with its line, or made twice from one belief.

#include <algorithm>
#include <map>

#include "mutate/editor.hpp"

namespace judge::mutate {
namespace {

constexpr size_t kMaxTwinEdits = 1000;
// Among more places than these, only neighbours are paired.
constexpr size_t kMostPlacesToPair = 4;
constexpr size_t kMostPlacesAtOnce = 8;

void add_together(Editor& editor, const std::vector<const Edit*>& edits) {
    std::vector<Patch> patches;
    std::vector<size_t> lines;
    Rarity rarity = Rarity::kUsual;
    for (const Edit* edit : edits) {
        patches.push_back(edit->patches.front());
        lines.push_back(edit->lines.front());
        rarity = std::max(rarity, edit->rarity);
    }
    rarity = rarity == Rarity::kUsual ? Rarity::kFair : Rarity::kRemote;
    if (Edit* twin = editor.add(edits.front()->kind, rarity, std::move(patches))) {
        twin->lines = std::move(lines);
        twin->places = edits.size();
    }
}

}  // namespace

void add_twin_edits(Editor& editor) {
    const std::vector<Edit> singles = editor.edits();
    using Change = std::tuple<Rarity, FaultKind, std::string_view, std::string_view>;
    std::map<Change, std::vector<const Edit*>> alike;
    for (const Edit& edit : singles) {
        const Patch& patch = edit.patches.front();
        if (edit.patches.size() == 1 && edit.rarity < Rarity::kRemote && patch.size != 0) {
            alike[{edit.rarity, edit.kind, editor.code.source().substr(patch.offset, patch.size),
                   patch.text}]
                .push_back(&edit);
        }
    }
    // The fewer its places, the likelier that they belong together.
    std::vector<std::vector<const Edit*>> groups;
    groups.reserve(alike.size());
    for (auto& [change, edits] : alike) {
        groups.push_back(std::move(edits));
    }
    std::ranges::stable_sort(groups, {}, [](const std::vector<const Edit*>& edits) {
        return std::pair(edits.front()->rarity != Rarity::kUsual, edits.size());
    });
    const auto has_room = [&] { return editor.edits().size() < singles.size() + kMaxTwinEdits; };
    for (const std::vector<const Edit*>& edits : groups) {
        for (size_t i = 0; i < edits.size() && has_room(); ++i) {
            const size_t end = edits.size() <= kMostPlacesToPair ? edits.size() : i + 2;
            for (size_t other = i + 1; other < std::min(end, edits.size()); ++other) {
                add_together(editor, {edits[i], edits[other]});
            }
        }
        if (edits.size() > 2 && edits.size() <= kMostPlacesAtOnce && has_room()) {
            add_together(editor, edits);
        }
    }
}

}  // namespace judge::mutate
