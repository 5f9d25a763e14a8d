#include "../common/check_all_paths.hpp"

int main(int argc, char** argv) {
    return maze::run_checker(argc, argv, maze::kAllPathsInput, maze::check_all_paths);
}
