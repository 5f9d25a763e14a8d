#include "../common/check_bfs_path.hpp"

int main(int argc, char** argv) {
    return maze::run_checker(argc, argv, maze::kBfsPathInput, maze::check_bfs_path);
}
