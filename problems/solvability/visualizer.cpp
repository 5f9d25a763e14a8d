// Compiling takes longer than drawing, and a student waits for both.
#pragma GCC optimize("Og")

#include "../common/diagnose_distance.hpp"

int main(int argc, char** argv) {
    return maze::run_visualizer(argc, argv, maze::kSolvabilityInput, maze::diagnose_solvability);
}
