#include "input_format/reading.hpp"

#include <span>

#include "base/strings.hpp"
#include "input_format/literals.hpp"
#include "input_format/notation.hpp"

namespace judge::input_format {
namespace {

class Reading {
public:
    Reading(const Format& format, std::string_view input, Listener& listener)
        : format_(format),
          listener_(listener),
          rest_(input),
          end_(input.data() + (input.find_last_not_of(" \t\r\n") + 1)),
          steps_left_(2 * input.size() + kMaxFields),
          latest_(format.fields.size()) {}

    std::optional<Misfit> run() {
        if (read_items(format_.items, 0) && rest_.data() < end_) {
            ++line_;
            refuse(say("format.more_lines"));
        }
        if (!misfit_) {
            listener_.on_case_end(line_);
        }
        return misfit_;
    }

private:
    bool refuse(Text reason) {
        misfit_ = {line_, std::move(reason)};
        return false;
    }

    bool read_items(std::span<const Item> items, size_t row) {
        for (size_t i = 0; i < items.size(); ++i) {
            const Item& item = items[i];
            // Rows that take no room could be counted in billions.
            if (steps_left_-- == 0) {
                return refuse(say("format.too_few_lines"));
            }
            const bool is_read = item.is_nested()                 ? read_nested_line(item, row)
                                 : item.kind == Item::Kind::kLine ? read_line(item, row)
                                 : item.kind == Item::Kind::kEither
                                     ? read_either(item, row)
                                     : read_repeat(item, items.size() - i - 1);
            if (!is_read) {
                return false;
            }
        }
        return true;
    }

    // Where the input's last lines start.
    const char* start_of_last(size_t lines) const {
        std::string_view text(rest_.data(), std::max(rest_.data(), end_));
        for (size_t i = 0; i < lines; ++i) {
            text = text.substr(0, contains(text, "\n") ? text.rfind('\n') : 0);
        }
        return text.data() + text.size();
    }

    bool read_repeat(const Item& repeat, size_t items_after) {
        const Count& count = repeat.count;
        const Number wanted = count.is_open ? 0 : count.of(latest_[count.field]);
        if (wanted < 0) {
            return refuse(say("format.no_count", format_.fields[count.field].name));
        }
        const char* start = rest_.data();
        const char* stop = count.is_open ? start_of_last(items_after) : nullptr;
        size_t row = 0;
        for (; count.is_open ? rest_.data() < stop : std::cmp_less(row, wanted); ++row) {
            listener_.on_item(count, row, rest_.data());
            if (!read_items(repeat.body, row)) {
                return false;
            }
            listener_.on_case_end(line_);
        }
        listener_.on_item(count, row, rest_.data());
        listener_.on_repeat_end(repeat, line_);
        if (count.is_open) {
            announce({count.field, {start, start}, static_cast<Number>(row), 0, line_});
        }
        return true;
    }

    bool read_either(const Item& either, size_t row) {
        std::string_view line = rest_.substr(0, rest_.find('\n'));
        const std::string_view tag = take_word(line);
        for (const Item& branch : either.body) {
            if (std::ranges::count(format_.fields[branch.fields.front()].choices, tag) != 0) {
                return read_line(branch, row);
            }
        }
        ++line_;
        return refuse(say("format.no_branch"));
    }

    // Past the end of the input, lines are empty.
    bool read_line(const Item& item, size_t row) {
        const bool is_past_end = rest_.data() >= end_;
        std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
        ++line_;
        for (size_t i = 0; i < item.fields.size(); ++i) {
            const FieldId id = item.fields[i];
            if (!(format_.fields[id].count ? read_list(id, line, item.fields.size() - i - 1)
                                           : read_value(id, line, row))) {
                return is_past_end ? refuse(say("format.too_few_lines")) : false;
            }
        }
        return trim(line).empty() || refuse(say("format.more_values"));
    }

    bool read_list(FieldId id, std::string_view& line, size_t fields_after) {
        const Count& count = *format_.fields[id].count;
        if (count.is_open) {
            const size_t words = std::max(count_words(line), fields_after);
            announce({count.field, line.substr(0, 0), static_cast<Number>(words - fields_after), 0,
                      line_});
        }
        const Number wanted = count.of(latest_[count.field]);
        if (wanted < 0) {
            return refuse(say("format.no_count", format_.fields[count.field].name));
        }
        for (size_t position = 0; std::cmp_less(position, wanted); ++position) {
            listener_.on_item(count, position, line.data());
            if (!read_value(id, line, position)) {
                return false;
            }
        }
        listener_.on_item(count, static_cast<size_t>(wanted), line.data());
        listener_.on_group_end(id, line_);
        return true;
    }

    bool read_value(FieldId id, std::string_view& line, size_t position) {
        const Field& field = format_.fields[id];
        const bool is_text = field.kind == Field::Kind::kText;
        const std::string_view text =
            is_text ? std::exchange(line, line.substr(line.size())) : take_word(line);
        if (text.empty() && !is_text) {
            return refuse(say("format.too_few_values", field.name));
        }
        return read_text(id, text, position);
    }

    bool read_text(FieldId id, std::string_view text, size_t position) {
        const Field& field = format_.fields[id];
        const std::optional<Number> number = field.kind == Field::Kind::kInt    ? parse_int(text)
                                             : field.kind == Field::Kind::kReal ? parse_real(text)
                                                                                : std::ssize(text);
        if (!number) {
            return refuse(say(field.kind == Field::Kind::kInt ? "format.no_int" : "format.no_real",
                              field.name));
        }
        announce({id, text, *number, position, line_});
        return true;
    }

    bool read_nested_line(const Item& item, size_t row) {
        const bool is_past_end = rest_.data() >= end_;
        const std::string_view text = take_item(rest_, "\n");
        ++line_;
        counted_to_ = text.data();
        if (!read_nested(item, trim(text), row)) {
            return is_past_end ? refuse(say("format.too_few_lines")) : false;
        }
        count_lines_to(rest_.data());
        const bool is_whole = rest_.empty() || rest_.starts_with('\n');
        rest_.remove_prefix(rest_.empty() ? 0 : 1);
        return is_whole || refuse(say("format.more_values"));
    }

    void count_lines_to(const char* place) {
        if (place > counted_to_) {
            line_ += static_cast<size_t>(std::count(counted_to_, place, '\n'));
            counted_to_ = place;
        }
    }

    bool read_nested(const Item& item, std::string_view text, size_t row) {
        count_lines_to(text.data());
        if (item.kind == Item::Kind::kLine) {
            return read_literal(item.fields.front(), text, row);
        }
        if (item.kind == Item::Kind::kAlternatives) {
            const Item* branch = branch_for(format_, item, text);
            return branch != nullptr ? read_nested(*branch, text, row)
                                     : refuse(say("format.no_alternative"));
        }
        const std::optional<std::vector<std::string_view>> parts = parts_of(item, text);
        if (!parts) {
            return refuse(say("format.other_marks", pattern_text(item)));
        }
        if (item.kind == Item::Kind::kList) {
            return read_nested_list(item, text, *parts, row);
        }
        for (size_t i = 0; i < parts->size(); ++i) {
            if (!read_nested(item.body[i], (*parts)[i], row)) {
                return false;
            }
        }
        return true;
    }

    bool read_nested_list(const Item& list, std::string_view text,
                          std::span<const std::string_view> items, size_t row) {
        announce({list.count.field, text.substr(0, 0), std::ssize(items), row, line_});
        for (size_t position = 0; position < items.size(); ++position) {
            listener_.on_item(list.count, position, items[position].data());
            if (!read_nested(list.body.front(), items[position], position)) {
                return false;
            }
        }
        listener_.on_item(list.count, items.size(),
                          items.empty() ? text.data() : items.back().end());
        if (list.is_flat_list()) {
            listener_.on_group_end(list.body.front().fields.front(), line_);
        } else {
            listener_.on_repeat_end(list, line_);
        }
        return true;
    }

    bool read_literal(FieldId id, std::string_view text, size_t position) {
        const Field& field = format_.fields[id];
        if (field.is_quoted && !is_of_kind(field, text)) {
            return refuse(say("format.no_string", field.name));
        }
        return read_text(id, field.kind == Field::Kind::kString ? unquoted(text) : text, position);
    }

    void announce(const Value& value) {
        latest_[value.field] = value.number;
        listener_.on_value(value);
    }

    const Format& format_;
    Listener& listener_;
    std::string_view rest_;
    const char* end_;  // of the last word
    size_t steps_left_;
    size_t line_ = 0;
    const char* counted_to_ = nullptr;  // in a nested value, which may take several lines
    std::vector<Number> latest_;
    std::optional<Misfit> misfit_;
};

}  // namespace

std::optional<Misfit> read(const Format& format, std::string_view input, Listener& listener) {
    return Reading(format, input, listener).run();
}

std::string_view take_word(std::string_view& line) {
    const auto* start = std::ranges::find_if_not(line, is_blank);
    const auto* end = std::find_if(start, line.end(), is_blank);
    line = {end, line.end()};
    return {start, end};
}

size_t count_words(std::string_view line) {
    size_t count = 0;
    while (!take_word(line).empty()) {
        ++count;
    }
    return count;
}

}  // namespace judge::input_format
