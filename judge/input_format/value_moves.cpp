#include <map>

#include "input_format/simplifier.hpp"

namespace judge::input_format {
namespace {

// In a longer input, single values are not worth a run each.
constexpr size_t kMostSingleTokens = 120;
constexpr size_t kMostSingleLetters = 60;
constexpr Number kSmallValue = 20;

// Round numbers only: the exact point at which a sum overflows tells a beginner nothing more.
std::vector<Number> plainer_numbers(const Field& field, Number number) {
    const Number unit = field.kind == Field::Kind::kReal ? kRealUnit : 1;
    const Number sign = number < 0 ? -1 : 1;
    const Number size = std::abs(number);
    std::vector<Number> sizes{0,
                              unit,
                              2 * unit,
                              round_down(size / 1000),
                              round_down(size / 10),
                              round_down(size / 2),
                              round_down(size),
                              size - size % unit};
    if (size <= kSmallValue * unit) {
        sizes.insert(sizes.end(), {size - 2 * unit, size - unit});
    }
    std::vector<Number> numbers;
    for (const Number smaller : sizes) {
        const bool is_plain = smaller == 0 || smaller >= unit || smaller == round_down(size);
        if (is_plain && smaller < size) {
            numbers.push_back(field.range.nearest(sign * smaller));
        }
    }
    numbers.push_back(size);
    return numbers;
}

bool is_number(const Field& field) {
    return field.kind == Field::Kind::kInt || field.kind == Field::Kind::kReal;
}

char plainest_letter(const Field& field) {
    const auto letter = std::ranges::find_if(
        field.alphabet, [&](char known) { return known != ' ' && !field.once.contains(known); });
    return letter == field.alphabet.end() ? ' ' : *letter;
}

class ValueMoves {
public:
    ValueMoves(const Format& format, const Layout& layout)
        : format_(format), layout_(layout), counts_(format.counts()) {}

    std::vector<Simplifier::Move> list() {
        for (FieldId id = 0; id < format_.fields.size(); ++id) {
            if (is_number(format_.fields[id]) && !counts_.contains(id)) {
                add_for_column(id);
            }
        }
        if (layout_.tokens.size() <= kMostSingleTokens) {
            add_for_equal_values();
            for (const Token& token : layout_.tokens) {
                add_for_token(token);
            }
        }
        return std::move(moves_);
    }

private:
    void add(Layout::Change change) {
        moves_.emplace_back([&layout = layout_, change = std::move(change)] {
            return layout.rewritten({}, change);
        });
    }

    void add_for_column(FieldId id) {
        const Field& field = format_.fields[id];
        const auto with = [&field, id](auto plainer) {
            return [&field, id, plainer](const Token& token) {
                return token.field == id ? std::optional(number_text(
                                               field, field.range.nearest(plainer(token.number))))
                                         : std::nullopt;
            };
        };
        add(with([](Number) { return Number{0}; }));
        // By rank, which keeps every comparison as it was.
        moves_.emplace_back([&layout = layout_, &field, id, with] {
            std::vector<Number> ranks;
            for (const Token& token : layout.tokens) {
                if (token.field == id) {
                    ranks.push_back(token.number);
                }
            }
            std::ranges::sort(ranks);
            ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
            const Number unit = field.kind == Field::Kind::kReal ? kRealUnit : 1;
            const auto zero = std::ranges::upper_bound(ranks, 0);
            return layout.rewritten(
                {}, with([&](Number number) {
                    const Number rank = std::ranges::lower_bound(ranks, number) - zero;
                    return number == 0 ? 0 : unit * (rank < 0 ? rank : rank + 1);
                }));
        });
        add(with([](Number number) { return number < 0 ? round_up(number) : round_down(number); }));
    }

    // A fault may need two values to stay equal.
    void add_for_equal_values() {
        std::map<Number, std::vector<const Token*>> by_value;
        for (const Token& token : layout_.tokens) {
            if (format_.fields[token.field].kind == Field::Kind::kInt &&
                !counts_.contains(token.field)) {
                by_value[token.number].push_back(&token);
            }
        }
        for (const auto& [number, twins] : by_value) {
            if (twins.size() > 1) {
                add_plainer_numbers(twins);
            }
        }
    }

    void add_plainer_numbers(const std::vector<const Token*>& tokens) {
        const Field& field = format_.fields[tokens.front()->field];
        for (const Number number : plainer_numbers(field, tokens.front()->number)) {
            add_replacement(tokens, number_text(field, number));
        }
    }

    void add_replacement(std::vector<const Token*> tokens, std::string text) {
        add([tokens = std::move(tokens), text = std::move(text)](const Token& token) {
            return std::ranges::count(tokens, &token) != 0 ? std::optional(text) : std::nullopt;
        });
    }

    void add_for_token(const Token& token) {
        const Field& field = format_.fields[token.field];
        if (is_number(field) && !counts_.contains(token.field)) {
            add_plainer_numbers({&token});
        }
        if (field.is_quoted && field.kind == Field::Kind::kChoice) {
            add_replacement({&token},
                            std::ranges::min(field.choices, {}, [](const std::string& choice) {
                                return std::pair(choice.size(), std::string_view(choice));
                            }));
        }
        if (!field.has_letters() || token.size > kMostSingleLetters) {
            return;
        }
        const std::string word(layout_.text_of(token));
        add_replacement({&token}, std::string(word.size(), plainest_letter(field)));
        for (size_t i = 0; i < word.size(); ++i) {
            add_replacement({&token}, std::string(word).replace(i, 1, 1, plainest_letter(field)));
        }
    }

    const Format& format_;
    const Layout& layout_;
    const std::set<FieldId> counts_;
    std::vector<Simplifier::Move> moves_;
};

}  // namespace

std::vector<Simplifier::Move> value_moves(const Format& format, const Layout& layout) {
    return ValueMoves(format, layout).list();
}

}  // namespace judge::input_format
