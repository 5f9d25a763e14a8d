#include <vector>

int largest(const std::vector<int>& numbers) {
    // TODO: return the largest.
    return numbers[0];
}
