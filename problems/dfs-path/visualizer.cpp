// Compiling takes longer than drawing, and a student waits for both.
#pragma GCC optimize("Og")

#include "../common/diagnose_paths.hpp"

int main(int argc, char** argv) {
    return maze::run_visualizer(argc, argv, maze::kDfsPathInput,
                                maze::diagnose<maze::Goal::kDepthFirst>);
}
