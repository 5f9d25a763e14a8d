#include "input_format/generate.hpp"

#include <cmath>
#include <map>
#include <random>

#include "input_format/literals.hpp"
#include "input_format/rules.hpp"

namespace judge::input_format {
namespace {

constexpr int kTries = 30;
constexpr double kMostValues = 400'000;
constexpr Bytes kLargestGenerated = 8 * kMiB;
constexpr Number kMostCases = 3;
constexpr int kRedraws = 20;

// Faults show on ties and small values, or else at the ends of a range.
enum class Mood { kSmall, kTies, kAny, kEnds, kLarge };

int depth_of(const Format& format, const std::vector<Item>& items) {
    int depth = 0;
    for (const Item& item : items) {
        const bool is_long = std::ranges::any_of(item.fields, [&](FieldId id) {
            return format.fields[id].count || format.fields[id].has_letters();
        });
        const bool has_rows = item.kind == Item::Kind::kRepeat ||
                              (item.kind == Item::Kind::kList && !item.is_flat_list());
        depth = std::max(depth, is_long ? 1 : depth_of(format, item.body) + (has_rows ? 1 : 0));
    }
    return depth;
}

// A value that a count must reach would else make the input as large as itself.
std::set<FieldId> counts_and_their_floors(const Format& format) {
    std::set<FieldId> sizes = format.counts();
    for (const FieldId count : format.counts()) {
        for (const Relation& relation : format.fields[count].relations) {
            if (relation.kind == Relation::Kind::kAtLeast && relation.other != kPosition) {
                sizes.insert(relation.other);
            }
        }
    }
    return sizes;
}

class Drawing {
public:
    Drawing(const Format& format, size_t size, std::mt19937_64& random)
        : format_(format),
          random_(random),
          counts_(counts_and_their_floors(format)),
          latest_(kPosition + 1),
          size_(static_cast<Number>(size)) {
        constexpr Mood kMoods[] = {Mood::kSmall, Mood::kSmall, Mood::kSmall, Mood::kTies,
                                   Mood::kAny,   Mood::kAny,   Mood::kEnds,  Mood::kLarge};
        mood_ = kMoods[random_() % std::size(kMoods)];
        const Item& last = format.items.back();
        const bool has_cases = !last.is_nested() && last.body.size() > 1;
        case_count_ = has_cases ? last.count.field : kPosition;
        const int depth = std::max(1, depth_of(format, has_cases ? last.body : format.items));
        longest_ = std::min(size_, static_cast<Number>(std::pow(kMostValues, 1.0 / depth)));
    }

    std::optional<std::string> run() {
        write_items(format_.items, 0);
        end_case();
        make_copies();
        return has_failed_ ? std::nullopt : std::optional(std::move(text_));
    }

private:
    struct Written {
        size_t start = 0;
        size_t size = 0;
        Number number = 0;
    };

    // The standard distributions differ between libraries.
    Number within(Range range) {
        return range.least +
               static_cast<Number>(random_() %
                                   (static_cast<std::uint64_t>(range.most - range.least) + 1));
    }

    template <typename Element>
    void shuffle(std::vector<Element>& elements) {
        for (size_t i = elements.size(); i > 1; --i) {
            std::swap(elements[i - 1], elements[random_() % i]);
        }
    }

    // Relations to the fields from `first_unknown` on are left aside.
    Range allowed(const Field& field, FieldId first_unknown = kPosition + 1) const {
        Range range = field.range;
        for (const auto& [kind, other, offset] : field.relations) {
            if (other < first_unknown && kind == Relation::Kind::kAtMost) {
                range.most = std::min(range.most, latest_[other] + offset);
            } else if (other < first_unknown && kind == Relation::Kind::kAtLeast) {
                range.least = std::max(range.least, latest_[other] + offset);
            }
        }
        for (const auto& [kind, other] : field.links) {
            const auto values = literals_.find(other);
            if (kind != Link::Kind::kAmong && values != literals_.end()) {
                for (const Written& value : values->second) {
                    range.least = std::max(range.least,
                                           value.number + (kind == Link::Kind::kAboveAll ? 1 : 0));
                }
            }
        }
        return range;
    }

    Number pick_size(FieldId id, Range range) {
        const Number most = id == case_count_ ? std::min(kMostCases, size_) : longest_;
        return within(
            {range.nearest(most / 2), range.nearest(std::max(most, range.least + most / 2))});
    }

    Number pick_value(const Field& field, Range range) {
        const Number unit = field.kind == Field::Kind::kReal ? kRealUnit : 1;
        const auto near_zero = [&](Number spread) {
            const Number centre = range.nearest(0);
            return within(
                {range.nearest(centre - spread * unit), range.nearest(centre + spread * unit)});
        };
        switch (mood_) {
            case Mood::kSmall:
                return near_zero(2 * size_ + 2);
            case Mood::kTies:
                return near_zero(2);
            case Mood::kEnds:
                return random_() % 3 == 0   ? near_zero(1)
                       : random_() % 2 == 0 ? range.least
                                            : range.most;
            case Mood::kLarge:
                return within({range.most - (range.most - range.least) / 8, range.most});
            default:
                return within(range);
        }
    }

    Number pick(FieldId id, Range range) {
        const Field& field = format_.fields[id];
        if (range.empty()) {
            has_failed_ = true;
            return 0;
        }
        Number number = counts_.contains(id) || field.has_letters() ? pick_size(id, range)
                                                                    : pick_value(field, range);
        if (field.kind == Field::Kind::kReal) {
            const auto step = static_cast<Number>(std::pow(10, kRealPlaces - field.places));
            return range.nearest(number - number % step);
        }
        if (field.has(number % 2 == 0 ? Trait::kOdd : Trait::kEven)) {
            number += number < range.most ? 1 : -1;
        }
        return number;
    }

    Number pick_unequal(FieldId id) {
        const Field& field = format_.fields[id];
        const Range range = allowed(field);
        Number number = pick(id, range);
        const auto is_taken = [&] {
            return (field.has(Trait::kSimple) &&
                    edges_.contains(std::minmax(latest_[id - 1], number))) ||
                   std::ranges::any_of(field.relations, [&](const Relation& relation) {
                       return relation.kind == Relation::Kind::kUnequal &&
                              number == latest_[relation.other] + relation.offset;
                   });
        };
        for (int draw = 0; draw < kRedraws && !range.empty() && is_taken(); ++draw) {
            number = within(range);
        }
        return number;
    }

    // What must hold along a list or down a repeat is drawn at once, the last value first.
    void plan_column(FieldId id, Number count, FieldId first_unknown) {
        const Field& field = format_.fields[id];
        const bool is_ordered = field.has(Trait::kRising) || field.has(Trait::kFalling);
        if (field.has(Trait::kEqual) && count > 0) {
            planned_[id].assign(static_cast<size_t>(count),
                                pick(id, allowed(field, first_unknown)));
        }
        if (field.is_quoted && (is_ordered || field.has(Trait::kDistinct))) {
            plan_strings(id, count, first_unknown);
        }
        if (field.has_letters() || field.kind == Field::Kind::kChoice ||
            field.is_tied_to(kPosition) || counts_.contains(id) ||
            (!is_ordered && !field.has(Trait::kDistinct))) {
            return;
        }
        const Range range = allowed(field, first_unknown);
        std::vector<Number>& values = planned_[id] = {};
        std::set<Number> taken;
        has_failed_ |=
            count > 0 && field.has(Trait::kDistinct) && range.most - range.least < count - 1;
        for (Number next_free = range.least; std::ssize(values) < count && !has_failed_;) {
            Number number = pick(id, range);
            for (int draw = 0; field.has(Trait::kDistinct) && !taken.insert(number).second;
                 ++draw) {
                number = draw < 2 ? pick(id, range) : next_free++;
            }
            values.push_back(number);
        }
        shuffle(values);
        if (is_ordered) {
            std::ranges::sort(values);
        }
        if (field.has(Trait::kRising)) {
            std::ranges::reverse(values);
        }
    }

    void plan_strings(FieldId id, Number count, FieldId first_unknown) {
        const Field& field = format_.fields[id];
        const auto draw = [&] {
            if (field.kind == Field::Kind::kChoice) {
                return field.choices[random_() % field.choices.size()];
            }
            return letters(field,
                           static_cast<size_t>(field.has(Trait::kEqual)
                                                   ? planned_[id].back()
                                                   : pick(id, allowed(field, first_unknown))));
        };
        std::vector<std::string>& strings = planned_strings_[id] = {};
        std::set<std::string> taken;
        Bytes size = 0;
        for (int misses = 0; std::ssize(strings) < count && !has_failed_;) {
            std::string string = draw();
            size += string.size();
            if (taken.insert(string).second || !field.has(Trait::kDistinct)) {
                strings.push_back(std::move(string));
                misses = 0;
            }
            has_failed_ |= ++misses > kRedraws || size > kLargestGenerated;
        }
        if (field.has(Trait::kRising) || field.has(Trait::kFalling)) {
            std::ranges::sort(strings, {}, unquoted);
        }
        if (field.has(Trait::kRising)) {
            std::ranges::reverse(strings);
        }
    }

    std::optional<std::string> take_planned_string(FieldId id) {
        std::vector<std::string>& strings = planned_strings_[id];
        if (strings.empty()) {
            return std::nullopt;
        }
        std::string string = std::move(strings.back());
        strings.pop_back();
        return string;
    }

    // The first rows make a tree.
    void plan_tree(FieldId to, Number rows) {
        const Field& field = format_.fields[to];
        const Range ends = allowed(field, to - 1);
        const Number first = std::min(ends.least, format_.fields[to - 1].range.least);
        if (ends.empty() || ends.most - first > rows) {
            has_failed_ = true;
            return;
        }
        std::vector<Number> vertices;
        for (Number vertex = first; vertex <= ends.most; ++vertex) {
            vertices.push_back(vertex);
        }
        const bool is_free = field.relation(Relation::Kind::kUnequal, to - 1) != nullptr;
        const bool is_falling = field.relation(Relation::Kind::kAtMost, to - 1) != nullptr;
        if (is_free) {
            shuffle(vertices);
        }
        planned_[to].clear();
        planned_[to - 1].clear();
        for (size_t i = vertices.size(); i-- > 1;) {
            planned_[is_falling ? to : to - 1].push_back(vertices[random_() % i]);
            planned_[is_falling ? to - 1 : to].push_back(vertices[i]);
        }
    }

    std::string letters(const Field& field, size_t length) {
        std::string pool;
        std::ranges::set_difference(field.alphabet, field.once, std::back_inserter(pool));
        pool = pool.empty() ? std::string(field.alphabet.begin(), field.alphabet.end()) : pool;
        if (mood_ == Mood::kTies && pool.size() > 2) {
            pool = {pool[random_() % pool.size()], pool.back()};
        }
        std::string word;
        for (size_t i = 0; i < length && !pool.empty(); ++i) {
            const auto is_misplaced = [&](char letter) {
                return (letter == '0' && i == 0 && length > 1 && field.has(Trait::kUnpadded)) ||
                       (letter == ' ' && field.has(Trait::kTidy) &&
                        (i == 0 || i + 1 == length || word.ends_with(' ')));
            };
            const char letter = pool[random_() % pool.size()];
            word += is_misplaced(letter) ? pool.back() : letter;
        }
        return word;
    }

    void write_letters(FieldId id, size_t length) {
        std::optional<std::string> word = take_planned_string(id);
        word = word ? word : letters(format_.fields[id], length);
        for (size_t i = 0; i < word->size() && !format_.fields[id].once.empty(); ++i) {
            places_[id].push_back(text_.size() + i);
        }
        text_ += *word;
    }

    void place_rare_letters(const Item& repeat) {
        for (const FieldId id : own_fields(repeat)) {
            std::vector<size_t> places = std::exchange(places_[id], {});
            shuffle(places);
            for (const char letter : format_.fields[id].once) {
                if (!places.empty() && places.back() < text_.size()) {
                    text_[places.back()] = letter;
                    places.pop_back();
                }
            }
        }
    }

    Number next_number(FieldId id, size_t row) {
        const Field& field = format_.fields[id];
        const auto column = static_cast<size_t>(latest_[kPosition]);
        std::vector<Number>& planned = planned_[id];
        if (!planned.empty()) {
            const Range range = allowed(field);
            const Number number = range.empty() ? 0 : range.nearest(planned.back());
            planned.pop_back();
            return number;
        }
        if (field.has(Trait::kHollow) && row == column) {
            return 0;
        }
        const Number number = pick_unequal(id);
        if (!field.has(Trait::kSymmetric)) {
            return number;
        }
        return row > column ? mirrored_[{column, row}] : mirrored_[{row, column}] = number;
    }

    void write_value(FieldId id, size_t position, size_t row) {
        const Field& field = format_.fields[id];
        latest_[kPosition] = static_cast<Number>(position);
        if (field.kind == Field::Kind::kChoice) {
            const std::optional<std::string> planned = take_planned_string(id);
            text_ += planned ? *planned : field.choices[random_() % field.choices.size()];
            has_failed_ |= text_.size() > kLargestGenerated;
            return;
        }
        const Number number = latest_[id] = next_number(id, row);
        if (field.has(Trait::kSimple)) {
            edges_.insert(std::minmax(latest_[id - 1], number));
        }
        if (!field.has_letters()) {
            text_ += number_text(field, number);
        } else if (std::cmp_less(number, kLargestGenerated) && number >= 0) {
            write_letters(id, static_cast<size_t>(number));
        }
        has_failed_ |= text_.size() > kLargestGenerated;
    }

    Number pick_count(const Count& count) {
        if (count.is_nested) {
            latest_[count.field] = next_number(count.field, 0);
        } else if (count.is_open) {
            latest_[count.field] = pick(count.field, format_.fields[count.field].range);
        }
        const Number items = count.of(latest_[count.field]);
        items_ += static_cast<double>(items);
        has_failed_ |= items_ > 10 * kMostValues;
        return has_failed_ ? 0 : items;
    }

    void write_line(const Item& line, size_t row) {
        for (const FieldId id : line.fields) {
            const Field& field = format_.fields[id];
            const Number count = field.count ? pick_count(*field.count) : 1;
            if (field.count) {
                plan_column(id, count, kPosition);
            }
            for (size_t i = 0; std::cmp_less(i, count) && !has_failed_; ++i) {
                text_ += text_.empty() || text_.ends_with('\n') ? "" : " ";
                write_value(id, field.count ? i : row, row);
            }
        }
        text_ += '\n';
    }

    void write_literal(FieldId id, size_t position, size_t row) {
        const Field& field = format_.fields[id];
        const std::string_view quote = field.kind != Field::Kind::kString ? ""
                                       : field.has(Trait::kApostrophes)   ? "'"
                                                                          : "\"";
        const size_t start = text_.size();
        text_ += quote;
        write_value(id, position, row);
        text_ += quote;
        literals_[id].push_back({start, text_.size() - start, latest_[id]});
    }

    void write_list(const Item& list, size_t row) {
        latest_[kPosition] = static_cast<Number>(row);
        const Number count = pick_count(list.count);
        const Item& item = list.body.front();
        if (list.is_flat_list()) {
            plan_column(item.fields.front(), count, kPosition);
        } else {
            plan_rows(list, count);
        }
        const Brackets& brackets = list.brackets[random_() % list.brackets.size()];
        text_ += brackets.open;
        for (size_t i = 0; std::cmp_less(i, count) && !has_failed_; ++i) {
            text_ += i == 0 ? "" : brackets.separator;
            if (list.is_flat_list()) {
                write_literal(item.fields.front(), i, row);
            } else {
                write_nested(item, i);
            }
        }
        text_ += (count == 1 && brackets.is_tuple() ? "," : "") + brackets.close;
        if (!list.is_flat_list()) {
            place_rare_letters(list);
        }
    }

    void write_nested(const Item& item, size_t row) {
        if (item.kind == Item::Kind::kLine) {
            write_literal(item.fields.front(), row, row);
        } else if (item.kind == Item::Kind::kAlternatives) {
            write_nested(item.body[random_() % item.body.size()], row);
        } else if (item.kind == Item::Kind::kList) {
            write_list(item, row);
        } else {
            for (size_t i = 0; i < item.body.size(); ++i) {
                text_ += item.marks[i];
                write_nested(item.body[i], row);
            }
            text_ += item.marks.back();
            has_failed_ |= text_.size() > kLargestGenerated;
        }
    }

    // A value that must be among others may come before them, so it is overwritten at the end.
    void end_case() {
        std::set<FieldId> sources;
        for (const auto& [id, values] : literals_) {
            const Field& field = format_.fields[id];
            const auto link = std::ranges::find(field.links, Link::Kind::kAmong, &Link::kind);
            if (link == field.links.end() || sources.contains(id) ||
                !literals_.contains(link->other)) {
                continue;
            }
            sources.insert(link->other);
            std::vector<Written> others = literals_.at(link->other);
            shuffle(others);
            for (size_t i = 0; i < values.size(); ++i) {
                const size_t taken = field.has(Trait::kDistinct) ? i : random_();
                copies_[values[i].start] = {values[i], others[taken % others.size()]};
            }
        }
        literals_.clear();
    }

    void make_copies() {
        std::string text;
        size_t done = 0;
        for (const auto& [start, copy] : copies_) {
            text.append(text_, done, start - done)
                .append(text_, copy.second.start, copy.second.size);
            done = start + copy.first.size;
            if (text.size() > kLargestGenerated) {
                has_failed_ = true;
                return;
            }
        }
        text_ = text.append(text_, done);
    }

    void plan_rows(const Item& repeat, Number rows) {
        const std::vector<FieldId> fields = own_fields(repeat);
        edges_.clear();
        for (const FieldId id : fields) {
            if (format_.fields[id].has(Trait::kConnected)) {
                plan_tree(id, rows);
            } else if (!format_.fields[id].count) {
                plan_column(id, rows, fields.front());
            }
        }
    }

    void write_repeat(const Item& repeat) {
        const Number rows = pick_count(repeat.count);
        plan_rows(repeat, rows);
        for (size_t row = 0; std::cmp_less(row, rows) && !has_failed_; ++row) {
            write_items(repeat.body, row);
            end_case();
        }
        place_rare_letters(repeat);
    }

    void write_items(const std::vector<Item>& items, size_t row) {
        for (const Item& item : items) {
            if (item.kind == Item::Kind::kRepeat) {
                write_repeat(item);
            } else if (item.is_nested()) {
                write_nested(item, row);
                text_ += '\n';
            } else {
                write_line(item.body.empty() ? item : item.body[random_() % item.body.size()], row);
            }
        }
        if (&items == &format_.items) {
            place_rare_letters({.body = items});
        }
    }

    const Format& format_;
    std::mt19937_64& random_;
    const std::set<FieldId> counts_;
    std::vector<Number> latest_;
    Number size_;
    Number longest_ = 0;  // of a list, so that lists of lists stay within bounds
    FieldId case_count_ = kPosition;
    Mood mood_ = Mood::kSmall;
    std::map<FieldId, std::vector<Number>> planned_;
    std::map<FieldId, std::vector<std::string>> planned_strings_;
    std::map<FieldId, std::vector<Written>> literals_;      // of this case
    std::map<size_t, std::pair<Written, Written>> copies_;  // what is overwritten, and by what
    std::map<FieldId, std::vector<size_t>> places_;         // in the text, of its letters
    std::set<std::pair<Number, Number>> edges_;
    std::map<std::pair<size_t, size_t>, Number> mirrored_;
    std::string text_;
    double items_ = 0;
    bool has_failed_ = false;
};

}  // namespace

std::optional<std::string> generate(const Format& format, size_t size, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    Bytes written = 0;
    for (int attempt = 0; attempt < kTries && written < kLargestGenerated; ++attempt) {
        std::optional<std::string> input = Drawing(format, size, random).run();
        if (input && !misfit_of(format, *input)) {
            return input;
        }
        written += input ? input->size() : 0;
    }
    return std::nullopt;
}

}  // namespace judge::input_format
