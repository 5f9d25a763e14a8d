#include "../common/shrinker.hpp"

int main(int argc, char** argv) {
    return maze::run_shrinker(argc, argv, maze::kBfsPathInput);
}
