// A generator's command line: `generator SEED SIZE [SHAPE] [OPTION...]`.
//
// With SEED and SIZE alone, everything is drawn at random and no side is longer than SIZE.
// With more, the maze is SIZE x SIZE and leads from corner to corner, unless an option says not:
//
//   SHAPE            random (the default), open, serpentine, comb, pocket, ladder, spiral, tree,
//   loops rows=N cols=N    the sides; like SIZE, they are clamped to the problem's bounds
//   walls=PERCENT    the density of the shape `random`
//   order=DRUL       the order of directions, where the problem has one
//   from=R,C to=R,C  the start and the target, where the problem has them
//   to=farthest      the open cell that takes the most steps to reach
//   solvable         redraw until there is a path, up to 200 times
//   sealed           wall the target in
//   buried           make the target a wall, where the problem allows it
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "random.hpp"
#include "shapes.hpp"

namespace maze {

struct UsageError {
    std::string reason;
};

struct Recipe {
    Shape shape = kRandomShape;
    int rows = 1;
    int cols = 1;
    int wall_percent = 30;
    std::string order{kDirections};
    Cell start;
    std::optional<Cell> target;  // the last corner if absent
    bool farthest = false;
    bool solvable = false;
    bool sealed = false;
    bool buried = false;
};

// A number too big for 64 bits wraps round, which does no harm to a seed.
inline std::uint64_t parse_number(std::string_view text) {
    if (text.empty() || text.find_first_not_of("0123456789") != text.npos) {
        throw UsageError{"expected a number, found \"" + std::string(text) + "\""};
    }
    std::uint64_t value = 0;
    for (const char digit : text) {
        value = value * 10 + static_cast<std::uint64_t>(digit - '0');
    }
    return value;
}

inline int parse_clamped(std::string_view text, int least, int most) {
    const std::uint64_t value = parse_number(text);
    if (value > static_cast<std::uint64_t>(most)) {
        return most;
    }
    return static_cast<int>(value) < least ? least : static_cast<int>(value);
}

inline Cell parse_position(std::string_view text, int max_side) {
    const std::size_t comma = text.find(',');
    if (comma == text.npos) {
        throw UsageError{"expected ROW,COL, found \"" + std::string(text) + "\""};
    }
    return {parse_clamped(text.substr(0, comma), 0, max_side),
            parse_clamped(text.substr(comma + 1), 0, max_side)};
}

inline void apply_option(Recipe& recipe, std::string_view option, int max_side) {
    for (const Shape& shape : kShapes) {
        if (option == shape.name) {
            recipe.shape = shape;
            return;
        }
    }
    const std::string_view value = option.substr(option.find('=') + 1);
    if (option.starts_with("rows=")) {
        recipe.rows = parse_clamped(value, 1, max_side);
    } else if (option.starts_with("cols=")) {
        recipe.cols = parse_clamped(value, 1, max_side);
    } else if (option.starts_with("walls=")) {
        recipe.wall_percent = parse_clamped(value, 0, 100);
    } else if (option.starts_with("order=") && is_direction_order(value)) {
        recipe.order = value;
    } else if (option.starts_with("from=")) {
        recipe.start = parse_position(value, max_side);
    } else if (option == "to=farthest") {
        recipe.farthest = true;
    } else if (option.starts_with("to=")) {
        recipe.target = parse_position(value, max_side);
    } else if (option == "solvable") {
        recipe.solvable = true;
    } else if (option == "sealed") {
        recipe.sealed = true;
    } else if (option == "buried") {
        recipe.buried = true;
    } else {
        throw UsageError{"bad option \"" + std::string(option) + "\""};
    }
}

inline Recipe random_recipe(Random& random, int size) {
    constexpr int kTinySize = 8;  // up to here, every pair of sides is worth trying
    Recipe recipe;
    if (random.chance(45)) {
        recipe.shape = kShapes[random.index(std::size(kShapes))];
    }
    recipe.rows = random.between(size <= kTinySize ? 1 : size - size / 10, size);
    recipe.cols = random.chance(30) ? recipe.rows : random.between(1, size);
    if (random.chance(50)) {
        std::swap(recipe.rows, recipe.cols);
    }
    recipe.wall_percent = random.between(5, 45);
    random.shuffle(recipe.order);
    const Grid bounds(recipe.rows, recipe.cols);
    recipe.start = random.cell_of(bounds);
    recipe.target = random.chance(5) ? recipe.start : random.cell_of(bounds);
    recipe.farthest = random.chance(20);
    recipe.solvable = random.chance(40);
    recipe.sealed = random.chance(10);
    recipe.buried = random.chance(10);
    return recipe;
}

}  // namespace maze
