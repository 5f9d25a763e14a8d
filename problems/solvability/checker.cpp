#include "../common/check_solvability.hpp"

int main(int argc, char** argv) {
    return maze::run_checker(argc, argv, maze::kSolvabilityInput, maze::check_solvability);
}
