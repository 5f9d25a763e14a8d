#include "problem/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <charconv>
#include <cmath>

#include "base/abridge.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/yaml_limits.hpp"

namespace judge::problem {

std::optional<double> parse_decimal(std::string_view text) {
    text = trim(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && !std::isnan(value)
               ? std::optional(value)
               : std::nullopt;
}

Yaml::Yaml(const YAML::Node& node, std::string place)
    : node_(node && !node.IsNull() ? std::make_shared<const YAML::Node>(node) : nullptr),
      place_(std::move(place)) {
    if (is_map()) {
        auto values = std::make_shared<std::map<std::string, YAML::Node>>();
        for (const auto& pair : node) {
            values->try_emplace(pair.first.Scalar(), pair.second);
        }
        values_ = std::move(values);
    }
}

Yaml Yaml::parse(const std::string& text, const std::string& name) {
    try {
        require_yaml_within_limits(text, name);
        return {YAML::Load(text), name};
    } catch (const YAML::Exception& error) {
        throw UserError(say("package.bad_yaml", name, error.mark.line + 1, error.msg));
    }
}

bool Yaml::is_map() const {
    return node_ && node_->IsMap();
}

bool Yaml::is_list() const {
    return node_ && node_->IsSequence();
}

Yaml Yaml::operator[](const std::string& key) const {
    if (node_ && !is_map()) {
        fail("key: value");
    }
    if (!node_) {
        return {};
    }
    const auto found = values_->find(key);
    return {found != values_->end() ? found->second : YAML::Node(), place_ + ": " + abridged(key)};
}

std::vector<std::string> Yaml::keys() const {
    std::vector<std::string> keys;
    if (is_map()) {
        for (const auto& pair : *node_) {
            keys.push_back(pair.first.Scalar());
        }
    }
    return keys;
}

std::string Yaml::text(const std::string& otherwise) const {
    if (node_ && !node_->IsScalar()) {
        fail("\"...\"");
    }
    return node_ ? node_->Scalar() : otherwise;
}

double Yaml::number(double least, double most, double otherwise) const {
    const std::optional<double> value = parse_decimal(text());
    if (node_ && (!value || *value < least || *value > most)) {
        fail(fmt::format("{} ... {}", least, most));
    }
    return value.value_or(otherwise);
}

bool Yaml::flag() const {
    bool value = false;
    if (node_ && !YAML::convert<bool>::decode(*node_, value)) {
        fail("true | false");
    }
    return value;
}

std::vector<Yaml> Yaml::items() const {
    if (node_ && !is_list()) {
        fail("[...]");
    }
    std::vector<Yaml> items;
    for (const auto& item : node_ ? *node_ : YAML::Node()) {
        items.push_back(Yaml(item, place_));
    }
    return items;
}

std::vector<std::string> Yaml::words() const {
    if (!is_list()) {
        return split_words(text());
    }
    std::vector<std::string> words;
    for (const Yaml& item : items()) {
        words.push_back(item.text());
    }
    return words;
}

std::vector<double> Yaml::numbers() const {
    std::vector<double> values;
    for (const std::string& word : words()) {
        const std::optional<double> value = parse_decimal(word);
        if (!value) {
            fail("0 100");
        }
        values.push_back(*value);
    }
    return values;
}

void Yaml::fail(const std::string& expected) const {
    throw UserError(say("package.bad_value", place_, expected));
}

}  // namespace judge::problem
