#pragma once

// The steps of read_polygon(). Each throws a UserError for what a course cannot hold.

#include <pugixml.hpp>

#include "problem/problem.hpp"

namespace judge::exchange {

// Names the first element or attribute that is neither read nor known to decide no mark.
void require_known_polygon_keys(const pugi::xml_node& root);

// Empty text gives `otherwise`. `name` is for the message.
double polygon_number(std::string_view text, const std::string& name, double least, double most,
                      std::optional<double> otherwise = std::nullopt);

// What the checker's quitp(x) means.
enum class CheckerPoints { kNever, kPercent, kAbsolute };

struct PolygonTest {
    problem::Test test;  // not yet in a group
    std::string group;   // Polygon's; empty if it has none
    double points = 0;
    bool is_sample = false;
};

// Fills in the problem's groups and tests.
void group_polygon_tests(const pugi::xml_node& testset, const std::vector<PolygonTest>& tests,
                         CheckerPoints checker_points, Problem& problem);

// And the title. The problem's folder becomes that of the statement's images.
void read_polygon_statements(const fs::path& package, const pugi::xml_node& root, Problem& problem);

}  // namespace judge::exchange
