#include "mutate/mutator.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/json.hpp"
#include "base/resources.hpp"
#include "base/strings.hpp"
#include "mutate/statements.hpp"

namespace judge {

Resources mutation_data();

namespace {

const Json& mutation_rules() {
    static const Json rules = Json::parse(find_resource(mutation_data(), "mutations.json"));
    return rules;
}

// One more and one less, for a decimal integer. Its suffix stays.
std::vector<std::string> neighbours_of(std::string_view number) {
    const size_t suffix_at = std::min(number.find_first_not_of("0123456789'_"), number.size());
    const std::string suffix(number.substr(suffix_at));
    std::string digits(number.substr(0, suffix_at));
    std::erase_if(digits, [](char c) { return !is_digit(c); });
    std::int64_t value = 0;
    if (suffix.find_first_not_of("uUlL") != std::string::npos ||
        (digits.size() > 1 && digits.front() == '0') ||
        std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) {
        return {};
    }
    return {std::to_string(static_cast<std::uint64_t>(value) + 1) + suffix,
            std::to_string(value - 1) + suffix};
}

Mutation mutation_at(std::string_view source, std::string_view part, std::string kind,
                     std::string to) {
    const std::string_view before(source.begin(), part.begin());
    return {.kind = std::move(kind),
            .offset = before.size(),
            .from = std::string(part),
            .to = std::move(to),
            .line = static_cast<size_t>(std::ranges::count(before, '\n')) + 1,
            .column = before.size() - (before.rfind('\n') + 1) + 1};
}

void add_mutations_of(const Lexeme& lexeme, std::string_view source, std::vector<Mutation>& all) {
    if (lexeme.kind == Lexeme::Kind::kNumber) {
        for (std::string& other : neighbours_of(lexeme.text)) {
            all.push_back(mutation_at(source, lexeme.text, "constant", std::move(other)));
        }
    } else if (lexeme.kind == Lexeme::Kind::kWord || lexeme.kind == Lexeme::Kind::kSymbol) {
        for (const auto& [kind, swaps] : mutation_rules().at("swaps").items()) {
            if (const auto swap = swaps.find(lexeme.text); swap != swaps.end()) {
                all.push_back(mutation_at(source, lexeme.text, kind, *swap));
            }
        }
    }
}

// A blank, where two signs would otherwise fuse: `a-0` must not become `a--1`.
std::string joined_apart(std::string left, std::string_view right) {
    if (!left.empty() && right.starts_with(left.back()) && contains("+-*", right.substr(0, 1))) {
        left += ' ';
    }
    return left.append(right);
}

}  // namespace

std::string Mutation::applied_to(std::string_view source) const {
    return joined_apart(joined_apart(std::string(source.substr(0, offset)), to),
                        source.substr(offset + from.size()));
}

std::string Mutation::changed_line(std::string_view source) const {
    const std::string rest = applied_to(source).substr(offset - (column - 1));
    return std::string(trim(std::string_view(rest).substr(0, rest.find('\n'))));
}

std::vector<Mutation> mutations_of(std::string_view source, std::string_view extension) {
    std::vector<Mutation> all;
    const std::optional<Syntax> syntax = syntax_of(extension);
    if (!syntax) {
        return all;
    }
    const std::vector<Lexeme> lexemes = lex(source, *syntax);
    for (const std::string_view statement : droppable_statements(lexemes, *syntax)) {
        all.push_back(mutation_at(source, statement, "statement", syntax->empty_statement));
    }
    for (size_t at = 0; at < lexemes.size(); ++at) {
        if (at == 0 || lexemes[at - 1].text != "operator") {
            add_mutations_of(lexemes[at], source, all);
        }
    }
    std::ranges::stable_sort(all, {}, &Mutation::offset);
    return all;
}

}  // namespace judge
