// A best-first search over the ways to read the inputs' first lines. Each prefix is also tried as
// the first of many cases. Only reading every input whole makes a shape count.

#include "input_format/structure.hpp"

#include "base/strings.hpp"
#include "input_format/line_shapes.hpp"
#include "input_format/reading.hpp"

namespace judge::input_format {
namespace {

constexpr size_t kMaxPrefixes = 400;
constexpr size_t kMaxItems = 14;
constexpr size_t kMaxRowsLookedAt = 500;
constexpr size_t kShapesPerStep = 4;
constexpr size_t kMaxEndMarkWidth = 4;
// It bounds the time that near misses take on large inputs.
constexpr size_t kMostBytesRead = 128 * kMiB;

struct Sheet {
    std::vector<std::string_view> lines;
    std::vector<std::uint32_t> widths;
};

struct Cursor {
    size_t line = 0;
    Known known;
};

struct Prefix {
    Format format;
    std::vector<Cursor> cursors;  // one for each input
    std::vector<FieldId> counts;  // the fields that are known in all
    int cost = 0;
};

bool has_open_list(const Format& format, std::span<const Item> items) {
    return std::ranges::any_of(items, [&](const Item& item) {
        return std::ranges::any_of(own_fields(item), [&](FieldId id) {
            const Field& field = format.fields[id];
            return field.count && field.count->is_open;
        });
    });
}

class StructureSearch {
public:
    explicit StructureSearch(std::span<const std::string_view> inputs) : inputs_(inputs) {
        for (const std::string_view input : inputs) {
            Sheet& sheet = sheets_.emplace_back(
                Sheet{split_lines(input.substr(0, input.find_last_not_of(" \t\r\n") + 1))});
            std::ranges::transform(sheet.lines, std::back_inserter(sheet.widths), count_words);
        }
    }

    std::optional<Format> run() {
        queue_.emplace(0, Prefix{.cursors = std::vector<Cursor>(sheets_.size())});
        for (size_t tried = 0; tried < kMaxPrefixes && !queue_.empty(); ++tried) {
            const Prefix prefix = std::move(queue_.extract(queue_.begin()).mapped());
            if (std::optional<Format> found = first_that_fits(prefix.cost)) {
                return found;
            }
            offer_endings(prefix);
            if (prefix.format.items.size() < kMaxItems &&
                prefix.format.fields.size() < kMaxFields / 2) {
                extend_by_repeat(prefix);
                extend_by_line(prefix);
            }
        }
        return first_that_fits(INT32_MAX);
    }

private:
    bool fits(const Format& format, std::string_view input) {
        struct : Listener {
            void on_value(const Value& value) override { bytes += value.text.size() + 1; }
            size_t bytes = 0;
        } meter;
        const bool has_shape = bytes_read_ < kMostBytesRead && !read(format, input, meter);
        bytes_read_ += meter.bytes;
        return has_shape;
    }

    // Reading is the costly part, so a whole format waits until none can come that is simpler.
    std::optional<Format> first_that_fits(int most_cost) {
        while (!wholes_.empty() && wholes_.begin()->first <= most_cost) {
            Format format = std::move(wholes_.extract(wholes_.begin()).mapped());
            if (!format.fields.empty() && std::ranges::all_of(inputs_, [&](std::string_view input) {
                    return fits(format, input);
                })) {
                return format;
            }
        }
        return std::nullopt;
    }

    void offer(Format format, int cost) { wholes_.emplace(cost, std::move(format)); }

    // The width of a last line that all the inputs share, as "0 0".
    size_t end_mark_width() const {
        const bool is_shared =
            sheets_.size() > 1 && std::ranges::all_of(sheets_, [&](const Sheet& sheet) {
                return !sheet.lines.empty() && !sheets_.front().lines.empty() &&
                       trim(sheet.lines.back()) == trim(sheets_.front().lines.back());
            });
        const size_t width = is_shared ? sheets_.front().widths.back() : 0;
        return width <= kMaxEndMarkWidth ? width : 0;
    }

    void offer_endings(const Prefix& prefix) {
        const std::vector<Item>& items = prefix.format.items;
        bool is_at_end = true;
        for (size_t i = 0; i < sheets_.size(); ++i) {
            is_at_end = is_at_end && prefix.cursors[i].line >= sheets_[i].lines.size();
        }
        if (is_at_end) {
            offer(prefix.format, prefix.cost);
        }
        for (size_t head = 0; head < items.size(); ++head) {
            const std::span body = std::span(items).subspan(head);
            const auto with_cases = [&](Format format, const Count& count) {
                format.items.resize(head);
                format.items.push_back({.kind = Item::Kind::kRepeat,
                                        .count = count,
                                        .body = {body.begin(), body.end()}});
                use_as_count(format, count);
                return format;
            };
            for (const FieldId field :
                 head == 0 ? std::vector<FieldId>() : items[head - 1].fields) {
                if (std::ranges::count(prefix.counts, field) != 0) {
                    offer(with_cases(prefix.format, {field}), prefix.cost + 1);
                }
            }
            // Lines of any length, and any number of them, would fit all inputs under any heading.
            if (head == 0 || !has_open_list(prefix.format, body)) {
                Format format = prefix.format;
                const Count tally{.field = format.add({.kind = Field::Kind::kTally}),
                                  .is_open = true};
                offer_open_repeat(with_cases(format, tally), prefix.cost + kOpenCost);
            }
        }
    }

    void offer_open_repeat(Format format, int cost) {
        if (const size_t width = end_mark_width()) {
            format.items.push_back(add_line(format, {.before = width}));
            cost -= kOpenCost - 2 * kFieldCost;  // the mark explains the length
        }
        offer(std::move(format), cost);
    }

    // `rows` gives how many lines to take of an input. Empty if one has too few.
    template <typename Rows>
    std::vector<SeenLine> next_lines(const Prefix& prefix, Rows rows) const {
        std::vector<SeenLine> lines;
        for (size_t i = 0; i < sheets_.size(); ++i) {
            const Cursor& cursor = prefix.cursors[i];
            const Sheet& sheet = sheets_[i];
            const size_t left = sheet.lines.size() - std::min(cursor.line, sheet.lines.size());
            const Number wanted = rows(cursor, left);
            // The last may be an empty line.
            if (wanted < 0 || std::cmp_greater(wanted, left + 1)) {
                return {};
            }
            for (size_t row = 0; row < std::min(static_cast<size_t>(wanted), kMaxRowsLookedAt);
                 ++row) {
                const size_t at = cursor.line + row;
                lines.push_back(row < left
                                    ? SeenLine{sheet.lines[at], sheet.widths[at], &cursor.known}
                                    : SeenLine{.known = &cursor.known});
            }
        }
        return lines;
    }

    void extend_by_line(const Prefix& prefix) {
        const std::vector<SeenLine> lines =
            next_lines(prefix, [](const Cursor&, size_t) { return 1; });
        std::vector<LineShape> shapes = shapes_of(lines, prefix.counts);
        shapes.resize(std::min(shapes.size(), kShapesPerStep));
        for (const LineShape& shape : shapes) {
            Prefix next = prefix;
            const Item& line = next.format.items.emplace_back(add_line(next.format, shape));
            for (Cursor& cursor : next.cursors) {
                ++cursor.line;
            }
            learn_counts(next, line, lines, shape);
            next.cost += std::max(shape.cost, 1);
            queue_.emplace(next.cost, std::move(next));
        }
    }

    static void learn_counts(Prefix& prefix, const Item& line, std::vector<SeenLine> lines,
                             const LineShape& shape) {
        const auto learn = [&](FieldId field, auto number_in) {
            bool is_count = true;
            for (size_t i = 0; i < lines.size(); ++i) {
                const Number number = prefix.cursors[i].known[field] = number_in(lines[i]);
                is_count = is_count && number >= 0;
            }
            if (is_count) {
                prefix.counts.push_back(field);
            }
        };
        for (size_t i = 0; i < shape.before; ++i) {
            learn(line.fields[i],
                  [](SeenLine& seen) { return parse_int(take_word(seen.text)).value_or(-1); });
        }
        if (shape.list && shape.list->is_open) {
            learn(line.fields.front() - 1, [&](const SeenLine& seen) {
                return static_cast<Number>(seen.width - shape.after);
            });
        }
    }

    void extend_by_repeat(const Prefix& prefix) {
        for (const FieldId field : prefix.counts) {
            for (const Count& count : counts_from(field)) {
                extend_by_rows(prefix, count);
            }
        }
        // Commands until the end, which one line alone cannot show.
        const size_t end_marks = end_mark_width() != 0 ? 1 : 0;
        const std::vector<SeenLine> rest = next_lines(prefix, [&](const Cursor&, size_t left) {
            return static_cast<Number>(left) - static_cast<Number>(end_marks);
        });
        if (const Branches branches = rest.empty() ? Branches() : branches_of(rest, prefix.counts);
            !branches.empty() && !parse_real(branches.begin()->first)) {
            Format format = prefix.format;
            const Count tally{.field = format.add({.kind = Field::Kind::kTally}), .is_open = true};
            const Item either = add_either(format, branches);
            format.items.push_back({.kind = Item::Kind::kRepeat, .count = tally, .body = {either}});
            offer_open_repeat(std::move(format), prefix.cost + kOpenCost + kFieldCost);
        }
    }

    void extend_by_rows(const Prefix& prefix, const Count& count) {
        const auto rows = [&](const Cursor& cursor, size_t /*left*/ = 0) {
            return count.of(cursor.known.at(count.field));
        };
        const std::vector<SeenLine> lines = next_lines(prefix, rows);
        if (lines.empty()) {
            return;
        }
        const auto push = [&](auto add_body, int cost) {
            Prefix next = prefix;
            use_as_count(next.format, count);
            const Item body = add_body(next.format);
            next.format.items.push_back(
                {.kind = Item::Kind::kRepeat, .count = count, .body = {body}});
            for (Cursor& cursor : next.cursors) {
                cursor.line += static_cast<size_t>(rows(cursor));
            }
            next.cost += cost + 1 + cost_of(count);
            queue_.emplace(next.cost, std::move(next));
        };
        std::vector<LineShape> shapes = shapes_of(lines, prefix.counts);
        shapes.resize(std::min(shapes.size(), kShapesPerStep));
        const bool is_counted = shapes.front().list && !shapes.front().list->is_open;
        if (const Branches branches = is_counted ? Branches() : branches_of(lines, prefix.counts);
            !branches.empty()) {
            push([&](Format& format) { return add_either(format, branches); },
                 std::min(shapes.front().cost, 3 * kFieldCost) - 1);
        }
        for (const LineShape& shape : shapes) {
            push([&](Format& format) { return add_line(format, shape); }, shape.cost);
        }
    }

    std::span<const std::string_view> inputs_;
    std::vector<Sheet> sheets_;
    std::multimap<int, Prefix> queue_;
    std::multimap<int, Format> wholes_;
    size_t bytes_read_ = 0;
};

}  // namespace

std::optional<Format> find_structure(std::span<const std::string_view> inputs) {
    return inputs.empty() ? std::nullopt : StructureSearch(inputs).run();
}

}  // namespace judge::input_format
