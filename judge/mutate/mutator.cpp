#include "mutate/mutator.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>

#include "base/json.hpp"
#include "base/resources.hpp"
#include "base/strings.hpp"
#include "mutate/edit.hpp"

namespace judge::mutate {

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

Mutation mutation_at(const syntax::Code& code, syntax::Span span, std::string kind,
                     std::string to) {
    const std::string_view before = code.source().substr(0, code.offset(span.begin));
    return {.kind = std::move(kind),
            .offset = before.size(),
            .from = code.text(span),
            .to = std::move(to),
            .line = code.line(span.begin),
            .column = before.size() - (before.rfind('\n') + 1) + 1};
}

}  // namespace

std::vector<Swap> swaps_at(const syntax::Code& code, size_t at) {
    std::vector<Swap> all;
    if (code.is(at, syntax::Lexeme::Kind::kNumber)) {
        for (std::string& other : neighbours_of(code[at])) {
            all.push_back({"constant", std::move(other)});
        }
    } else if (!code.is(at, syntax::Lexeme::Kind::kTemplateBracket) &&
               !code.is(at - 1, {"operator"})) {
        for (const auto& [kind, swaps] : mutation_rules().at("swaps").items()) {
            if (const auto swap = swaps.find(code[at]); swap != swaps.end()) {
                all.push_back({kind, *swap});
            }
        }
    }
    return all;
}

std::vector<Swap> mix_ups_of(std::string_view lexeme) {
    static const auto table = [] {
        std::map<std::string, std::vector<Swap>, std::less<>> swaps;
        for (const auto& [kind, families] : mutation_rules().at("mixed_up").items()) {
            for (const Json& family : families) {
                for (const Json& from : family) {
                    for (const Json& to : family) {
                        swaps[from].push_back({kind, to});
                    }
                }
            }
        }
        return swaps;
    }();
    const auto found = table.find(lexeme);
    return found == table.end() ? std::vector<Swap>() : found->second;
}

std::string Mutation::applied_to(std::string_view source) const {
    return with_patches(source, {{Patch{offset, from.size(), to}}});
}

std::string Mutation::changed_line(std::string_view source) const {
    const std::string rest = applied_to(source).substr(offset - (column - 1));
    return std::string(trim(std::string_view(rest).substr(0, rest.find('\n'))));
}

std::vector<Mutation> mutations_of(std::string_view source, std::string_view extension) {
    std::vector<Mutation> all;
    const std::optional<syntax::Code> code = syntax::Code::of(source, extension);
    if (!code) {
        return all;
    }
    const syntax::Statements statements = syntax::statements_of(*code);
    for (const size_t number : syntax::droppable_statements(*code, statements)) {
        all.push_back(mutation_at(*code, statements[number].span, "statement",
                                  code->syntax().empty_statement));
    }
    for (size_t at = 0; at < code->size(); ++at) {
        for (Swap& swap : swaps_at(*code, at)) {
            all.push_back(mutation_at(*code, {at, at + 1}, swap.kind, std::move(swap.to)));
        }
    }
    std::ranges::stable_sort(all, {}, &Mutation::offset);
    return all;
}

}  // namespace judge::mutate
