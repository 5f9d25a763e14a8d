#include "input_format/conjectures.hpp"

#include "input_format/rules.hpp"

namespace judge::input_format {
namespace {

// A size this small is likely the problem's own bound, and is small enough.
constexpr Number kSmallSize = 3;
constexpr Number kLongestFixedSize = 20;

class Conjecturer {
public:
    explicit Conjecturer(Format& format) : format_(format), counts_(format.counts()) {}

    void add_to(const std::vector<Item>& items, bool in_repeat, bool in_either) {
        const size_t row_start = scope_.size();
        for (const Item& item : items) {
            const size_t outer = scope_.size();
            if (item.is_nested()) {
                add_to_nested(item, {.row_start = row_start});
                continue;
            }
            if (item.kind == Item::Kind::kLine) {
                add_to_line(item, in_repeat, in_either);
                continue;
            }
            add_to(item.body, true, item.kind == Item::Kind::kEither);
            scope_.resize(outer);
        }
    }

    // "x is in the list" may be a promise of the task, whichever of the two comes first.
    void add_memberships() {
        for (const auto& [id, list] : members_) {
            Field& field = format_.fields[id];
            for (const auto& [other, other_list] : members_) {
                if (other_list != nullptr && other_list != list &&
                    field.is_quoted == format_.fields[other].is_quoted) {
                    field.links.push_back({Link::Kind::kAmong, other});
                }
            }
        }
    }

private:
    struct Place {
        size_t row_start = 0;        // in the scope
        const Item* list = nullptr;  // the innermost
        size_t lists = 0;
    };

    void add_to_nested(const Item& item, const Place& place) {
        if (item.kind == Item::Kind::kLine) {
            add_to_literal(item.fields.front(), place);
            return;
        }
        if (item.kind == Item::Kind::kList) {
            add_to_tally(item, place);
        }
        for (size_t i = 1; item.kind == Item::Kind::kRecord && i < item.body.size(); ++i) {
            if (is_quoted(item.body[i - 1]) && is_quoted(item.body[i])) {
                format_.fields[item.body[i].fields.front()].relations.push_back(
                    {Relation::Kind::kUnequal, item.body[i - 1].fields.front()});
            }
        }
        const size_t outer = scope_.size();
        const size_t listed = listed_.size();
        for (const Item& part : item.body) {
            add_to_nested(part, item.kind == Item::Kind::kList
                                    ? Place{outer, &item, place.lists + 1}
                                    : place);
            if (item.kind != Item::Kind::kRecord) {
                scope_.resize(outer);
            }
            if (item.kind == Item::Kind::kAlternatives) {
                listed_.resize(listed);
            }
        }
    }

    bool is_quoted(const Item& item) const {
        return item.kind == Item::Kind::kLine && format_.fields[item.fields.front()].is_quoted;
    }

    void add_to_tally(const Item& list, const Place& place) {
        Field& tally = format_.fields[list.count.field];
        add_relations(tally, place.row_start, place.list != nullptr);
        tally.traits = {Trait::kEven, Trait::kOdd};
        if (place.list != nullptr) {
            tally.traits.insert(Trait::kEqual);
        }
        if (!list.is_flat_list()) {
            tally.traits.insert(Trait::kUnique);
        }
        scope_.push_back(list.count.field);
    }

    void add_to_literal(FieldId id, const Place& place) {
        Field& field = format_.fields[id];
        const bool is_listed = place.list != nullptr;
        const bool is_int = field.kind == Field::Kind::kInt;
        if (field.kind != Field::Kind::kChoice) {
            add_relations(field, place.row_start, is_listed);
            add_traits(field, is_listed, place.lists > 1);
            if (is_listed && follows_first_int(id, place.row_start)) {
                field.traits.insert({Trait::kSimple, Trait::kConnected, Trait::kApart});
            }
            scope_.push_back(id);
        }
        if (field.is_quoted && is_listed) {
            field.traits.insert({Trait::kRising, Trait::kFalling, Trait::kDistinct});
        }
        if (field.kind == Field::Kind::kString) {
            field.traits.insert(Trait::kTidy);
            if (is_listed) {
                field.traits.insert(Trait::kEqual);
            }
        } else if (field.kind == Field::Kind::kReal) {
            field.traits.insert(Trait::kPointed);
        } else if (is_int && field.count && place.lists > 1) {
            field.traits.insert({Trait::kStacked, Trait::kApart});
        }
        if (is_int && is_listed) {
            listed_.push_back(id);
        }
        for (size_t i = 0; is_int && !is_listed && i < listed_.size(); ++i) {
            field.links.push_back({Link::Kind::kAboveAll, listed_[i]});
            field.links.push_back({Link::Kind::kAtLeastAll, listed_[i]});
        }
        if (is_int || field.is_quoted) {
            members_.emplace_back(id, place.list);
        }
    }

    // As the second end of an edge does.
    bool follows_first_int(FieldId id, size_t row_start) const {
        const Field& field = format_.fields[id];
        return !field.count && field.kind == Field::Kind::kInt && scope_.size() == row_start + 1 &&
               scope_.back() + 1 == id && format_.fields[id - 1].kind == Field::Kind::kInt &&
               !counts_.contains(id - 1);
    }

    void add_to_line(const Item& line, bool in_repeat, bool in_either) {
        const size_t outer = scope_.size();
        for (const FieldId id : line.fields) {
            Field& field = format_.fields[id];
            if (field.count && field.count->is_open) {
                scope_.push_back(field.count->field);
            }
            if (field.kind == Field::Kind::kChoice) {
                continue;
            }
            add_relations(field, outer, in_repeat);
            add_traits(field, field.count || (in_repeat && !in_either), in_repeat);
            if (in_repeat && !in_either && follows_first_int(id, outer)) {
                field.traits.insert({Trait::kSimple, Trait::kConnected});
            }
            if (!field.count) {
                scope_.push_back(id);
            }
        }
        scope_.resize(in_either ? outer : scope_.size());
    }

    void add_relations(Field& field, size_t line_start, bool in_repeat) const {
        const auto claim = [&](Relation::Kind kind, FieldId other) {
            field.relations.push_back({kind, other,
                                       kind == Relation::Kind::kAtMost    ? -2 * kLargestNumber
                                       : kind == Relation::Kind::kAtLeast ? 2 * kLargestNumber
                                                                          : 0});
        };
        const bool is_real = field.kind == Field::Kind::kReal;
        const bool is_many = in_repeat || field.count;
        const bool is_tally = field.kind == Field::Kind::kTally;
        const bool is_length = is_tally || field.has_letters();
        for (size_t i = 0; i < scope_.size(); ++i) {
            const Field& other = format_.fields[scope_[i]];
            const bool is_neighbour = i >= line_start && !field.count;
            if (is_real != (other.kind == Field::Kind::kReal)) {
                continue;
            }
            claim(Relation::Kind::kAtMost, scope_[i]);
            if (is_neighbour || is_length || !is_many) {
                claim(Relation::Kind::kAtLeast, scope_[i]);
            }
            if (is_neighbour && !is_length && field.kind == other.kind) {
                claim(Relation::Kind::kUnequal, scope_[i]);
            }
        }
        if (is_many && (field.kind == Field::Kind::kInt || is_tally)) {
            claim(Relation::Kind::kAtMost, kPosition);
            claim(Relation::Kind::kAtLeast, kPosition);
        }
    }

    static void add_traits(Field& field, bool has_group, bool in_repeat) {
        if (field.has_letters()) {
            field.traits.insert(field.kind == Field::Kind::kText ? Trait::kTidy : Trait::kUnpadded);
            for (char letter = '!'; letter <= '~'; ++letter) {
                field.once.insert(letter);
            }
        } else if (has_group) {
            field.traits = {Trait::kRising, Trait::kFalling};
        }
        if (has_group && field.kind != Field::Kind::kText) {
            field.traits.insert(Trait::kDistinct);
        }
        if (field.kind == Field::Kind::kInt) {
            field.traits.insert({Trait::kEven, Trait::kOdd});
        }
        if (field.kind == Field::Kind::kInt && field.count && in_repeat) {
            field.traits.insert({Trait::kSymmetric, Trait::kHollow});
        }
    }

    Format& format_;
    const std::set<FieldId> counts_;
    std::vector<FieldId> scope_;
    std::vector<FieldId> listed_;                           // the whole numbers in the lists so far
    std::vector<std::pair<FieldId, const Item*>> members_;  // each with its list, if it is in one
};

bool is_reached(const Relation& relation) {
    return std::abs(relation.offset) <= kLargestOffset;
}

std::set<FieldId> single_values(const Format& format) {
    std::set<FieldId> singles;
    for (const FieldId id : own_fields({.body = format.items})) {
        if (!format.fields[id].count) {
            singles.insert(id);
        }
    }
    return singles;
}

// Among many indices, some come near their bound. Small values in a long list do not.
bool is_far_below(const Format& format, const Field& field, const Relation& relation) {
    return relation.kind == Relation::Kind::kAtMost && relation.other != kPosition &&
           relation.offset < -kLongestFixedSize &&
           field.range.most < format.fields[relation.other].range.most / 2;
}

// The counts, the bounds of indices, and the values that one of those bounds.
std::set<FieldId> sizes_in(const Format& format, const std::set<FieldId>& singles) {
    std::set<FieldId> sizes = format.counts();
    const auto add_bounded = [&](auto counts) {
        for (FieldId id = 0; id < format.fields.size(); ++id) {
            const Field& field = format.fields[id];
            for (const Relation& relation : field.relations) {
                if (relation.kind == Relation::Kind::kAtMost && relation.other != kPosition &&
                    field.kind == Field::Kind::kInt && counts(id, relation)) {
                    sizes.insert({id, relation.other});
                }
            }
        }
    };
    add_bounded([&](FieldId id, const Relation& relation) {
        return !singles.contains(id) && singles.contains(relation.other) &&
               format.fields[id].range.least <= 1;
    });
    add_bounded([&](FieldId id, const Relation& relation) {
        return sizes.contains(relation.other) && (singles.contains(id) || is_reached(relation));
    });
    for (FieldId id = 0; id < format.fields.size(); ++id) {
        if (format.fields[id].has_letters()) {
            sizes.insert(id);
        }
    }
    return sizes;
}

void let_be_small(Field& field, Number smallest) {
    Range& range = field.range;
    const bool is_fixed = range.least == range.most && range.least <= kLongestFixedSize &&
                          field.kind != Field::Kind::kInt;
    if (!is_fixed && (range.least > kSmallSize || smallest < 2)) {
        range.least = std::min(range.least, smallest);
    }
}

bool says_nothing(const Format& format, const Field& field, const Relation& relation) {
    if (relation.other == kPosition) {
        return !is_reached(relation) || (field.range.most <= relation.offset) ||
               (relation.kind == Relation::Kind::kAtLeast && !field.is_tied_to(kPosition));
    }
    if (field.is_quoted && relation.kind == Relation::Kind::kUnequal) {
        const std::vector<std::string>& others = format.fields[relation.other].choices;
        return !field.choices.empty() && !others.empty() &&
               std::ranges::find_first_of(field.choices, others) == field.choices.end();
    }
    const Range other = format.fields[relation.other].range;
    const Range gap{field.range.least - other.most, field.range.most - other.least};
    if (relation.kind != Relation::Kind::kUnequal) {
        return relation.kind == Relation::Kind::kAtMost ? gap.most <= relation.offset
                                                        : gap.least >= relation.offset;
    }
    return !gap.holds(0) || std::ranges::any_of(field.relations, [&](const Relation& order) {
        return order.other == relation.other &&
               (order.kind == Relation::Kind::kAtMost ? order.offset < 0 : order.offset > 0);
    });
}

void settle_relations(const Format& format, Field& field) {
    const Field exact = field;
    for (Relation& relation : field.relations) {
        if (!exact.is_tied_to(relation.other)) {
            relation.offset = relation.kind == Relation::Kind::kAtMost
                                  ? std::max<Number>(relation.offset, -1)
                                  : std::min<Number>(relation.offset, 1);
        }
    }
    const Field before = field;
    std::erase_if(field.relations, [&](const Relation& relation) {
        const bool is_near_miss = relation.other != kPosition &&
                                  !before.is_tied_to(relation.other) &&
                                  std::abs(relation.offset) == kLargestOffset;
        const bool never_near =
            relation.other == kPosition && !is_reached(*exact.relation(relation.kind, kPosition));
        const bool counts_vertices = before.has(Trait::kConnected) && relation.other != kPosition &&
                                     relation.kind == Relation::Kind::kAtMost;
        return !counts_vertices &&
               (is_near_miss || never_near || says_nothing(format, before, relation));
    });
}

void settle_links(const Format& format, Field& field) {
    const std::vector<Link> all = field.links;
    std::erase_if(field.links, [&](const Link& link) {
        const auto is_stricter = [&](const Link& known) {
            return known.other == link.other && known.kind == Link::Kind::kAboveAll;
        };
        return link.kind != Link::Kind::kAmong &&
               (field.range.least > format.fields[link.other].range.most ||
                (link.kind == Link::Kind::kAtLeastAll && std::ranges::any_of(all, is_stricter)));
    });
}

void name_fields(Format& format) {
    const std::set<FieldId> counts = format.counts();
    size_t named_counts = 0;
    for (FieldId id = 0; id < format.fields.size(); ++id) {
        const bool is_count = counts.contains(id);
        const std::string_view letters = is_count ? "nmkqpt" : "abcdefghuvwxyz";
        const size_t number = is_count ? named_counts++ : id - named_counts;
        format.fields[id].name =
            letters[number % letters.size()] +
            (number < letters.size() ? "" : std::to_string(number / letters.size() + 1));
    }
}

}  // namespace

void conjecture_rules(Format& format) {
    Conjecturer conjecturer(format);
    conjecturer.add_to(format.items, false, false);
    conjecturer.add_memberships();
}

void settle_rules(Format& format, Number smallest) {
    const std::set<FieldId> singles = single_values(format);
    const std::set<FieldId> counts = format.counts();
    for (FieldId id = 0; id < format.fields.size(); ++id) {
        Field& field = format.fields[id];
        std::erase_if(field.relations, [&](const Relation& relation) {
            // One count that is always well above another is so by the author's habit.
            const bool is_far_above = relation.kind == Relation::Kind::kAtLeast &&
                                      relation.offset > kLongestFixedSize && counts.contains(id);
            return is_far_above || (!singles.contains(id) && is_far_below(format, field, relation));
        });
    }
    for (const FieldId id : sizes_in(format, singles)) {
        let_be_small(format.fields[id], smallest);
    }
    for (Field& field : format.fields) {
        settle_relations(format, field);
        settle_links(format, field);
        if (field.range.least == field.range.most) {
            std::erase_if(field.traits, [&](Trait trait) {
                return field.has_letters() ? trait == Trait::kEqual
                                           : trait != Trait::kUnique && trait != Trait::kPointed;
            });
        }
        if (!field.alphabet.contains('0') || *field.alphabet.rbegin() > '9') {
            field.traits.erase(Trait::kUnpadded);
        }
        if (!field.alphabet.contains(' ')) {
            field.traits.erase(Trait::kTidy);
        }
    }
    name_fields(format);
}

}  // namespace judge::input_format
