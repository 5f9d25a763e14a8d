#include "mutate/swaps.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>

#include "base/json.hpp"
#include "base/resources.hpp"
#include "base/strings.hpp"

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

}  // namespace

std::vector<Swap> swaps_at(const syntax::Code& code, size_t at) {
    std::vector<Swap> all;
    if (code.is(at, syntax::Lexeme::Kind::kNumber)) {
        for (std::string& other : neighbours_of(code[at])) {
            all.push_back({FaultKind::kConstant, std::move(other)});
        }
    } else if (!code.is(at, syntax::Lexeme::Kind::kTemplateBracket) &&
               !code.is(at - 1, {"operator"})) {
        for (const auto& [kind, swaps] : mutation_rules().at("swaps").items()) {
            if (const auto swap = swaps.find(code[at]); swap != swaps.end()) {
                all.push_back({parse_fault_kind(kind).value(), *swap});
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
                        swaps[from].push_back({parse_fault_kind(kind).value(), to});
                    }
                }
            }
        }
        return swaps;
    }();
    const auto found = table.find(lexeme);
    return found == table.end() ? std::vector<Swap>() : found->second;
}

}  // namespace judge::mutate
