#include <fmt/format.h>

#include <map>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/import/polygon_parts.hpp"
#include "problem/yaml.hpp"

namespace judge::exchange {
namespace {

// For each element, its attributes and the elements in it. Those that have no row of their own are
// a text, or decide no mark whatever they hold.
const std::map<std::string_view, std::string_view> kPolygonKeys{
    {"problem",
     " @revision @short-name @url names statements tutorials documents materials judging files"
     " assets properties stresses tags "},
    {"problem/judging",
     " @cpu-name @cpu-speed @input-file @output-file @run-count"
     " @treat-points-from-checker-as-percent testset "},
    {"problem/judging/testset",
     " @name time-limit memory-limit test-count input-path-pattern answer-path-pattern tests"
     " groups "},
    {"problem/judging/testset/tests", " test "},
    {"problem/judging/testset/tests/test",
     " @method @cmd @from-file @description @group @points @sample "},
    {"problem/judging/testset/groups", " group "},
    {"problem/judging/testset/groups/group",
     " @name @points @points-policy @feedback-policy dependencies "},
    {"problem/judging/testset/groups/group/dependencies", " dependency "},
    {"problem/judging/testset/groups/group/dependencies/dependency", " @group "},
    {"problem/files", " resources executables attachments "},
    {"problem/files/resources", " file "},
    {"problem/files/resources/file", " @path @type "},
    {"problem/assets", " checker validators solutions "},
    {"problem/assets/checker", " @name @type source binary copy testset "},
    {"problem/properties", " property "},
    {"problem/properties/property", " @name @value "}};

void require_known_keys_in(const pugi::xml_node& element, const std::string& path) {
    const auto known = kPolygonKeys.find(path);
    if (known == kPolygonKeys.end()) {
        return;
    }
    const auto require_known = [&](const std::string& key) {
        if (!contains(known->second, " " + key + " ")) {
            throw UserError(say("polygon.key", path + "/" + key));
        }
    };
    for (const pugi::xml_attribute attribute : element.attributes()) {
        require_known(std::string("@") + attribute.name());
    }
    for (const pugi::xml_node inner : element.children()) {
        if (inner.type() == pugi::node_element) {
            const std::string name = inner.name();
            const std::string inner_path = fmt::format("{}/{}", path, name);
            require_known(name);
            if (!contains(" testset test group dependency file property ",
                          fmt::format(" {} ", name)) &&
                inner != element.child(inner.name())) {
                throw UserError(say("polygon.twice", inner_path));
            }
            require_known_keys_in(inner, inner_path);
        }
    }
}

}  // namespace

void require_known_polygon_keys(const pugi::xml_node& root) {
    require_known_keys_in(root, "problem");
    for (const pugi::xml_node property : root.child("properties").children("property")) {
        if (const std::string name = property.attribute("name").value();
            name != "tests-wellformed") {
            throw UserError(say("polygon.key", fmt::format(R"(<property name="{}">)", name)));
        }
    }
}

double polygon_number(std::string_view text, const std::string& name, double least, double most,
                      std::optional<double> otherwise) {
    const std::optional<double> value = text.empty() ? otherwise : problem::parse_decimal(text);
    if (!value || *value < least || *value > most) {
        throw UserError(say("polygon.value", name, text));
    }
    return *value;
}

}  // namespace judge::exchange
