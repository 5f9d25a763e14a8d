#include "../common/check_dfs_path.hpp"

int main(int argc, char** argv) {
    return maze::run_checker(argc, argv, maze::kDfsPathInput, maze::check_dfs_path);
}
