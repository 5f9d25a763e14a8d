#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): yaml-cpp's name
namespace YAML {
class Node;
}

namespace judge::problem {

// A value in a YAML file, or the absence of one. A value of the wrong kind causes a UserError that
// names the file and the key.
class Yaml {
public:
    Yaml() = default;
    // `name` is for messages. Refuses a document past the limits of yaml_limits.cpp.
    static Yaml parse(const std::string& text, const std::string& name);

    explicit operator bool() const { return node_ != nullptr; }
    bool is_map() const;
    bool is_list() const;

    Yaml operator[](const std::string& key) const;
    std::vector<std::string> keys() const;
    std::string text(const std::string& otherwise = "") const;
    double number(double least, double most, double otherwise) const;
    bool flag() const;
    std::vector<Yaml> items() const;  // of a list
    // The items of a list, or the words of a string.
    std::vector<std::string> words() const;
    std::vector<double> numbers() const;

    [[noreturn]] void fail(const std::string& expected) const;

private:
    Yaml(const YAML::Node& node, std::string place);

    std::shared_ptr<const YAML::Node> node_;
    // The library would search all of a map's keys for each one.
    std::shared_ptr<const std::map<std::string, YAML::Node>> values_;
    std::string place_;
};

// All of the text as a number, which may be "inf". Blanks round it do not matter.
std::optional<double> parse_decimal(std::string_view text);

}  // namespace judge::problem
