// Usage: generator SEED SIZE [SHAPE] [OPTION...]; ../common/recipe.hpp lists shapes and options.
#include "../common/generator.hpp"

int main(int argc, char** argv) {
    return maze::run_generator(argc, argv, maze::kAllPathsInput);
}
