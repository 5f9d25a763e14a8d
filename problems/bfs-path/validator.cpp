#include "../common/validator.hpp"

int main() {
    return maze::run_validator(maze::kBfsPathInput);
}
