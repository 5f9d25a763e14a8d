// Reads a test, calls the student's function and prints the result.
#include <iostream>
#include <vector>

int largest(const std::vector<int>& numbers);

int main() {
    size_t count = 0;
    std::cin >> count;
    std::vector<int> numbers(count);
    for (int& number : numbers) {
        std::cin >> number;
    }
    std::cout << largest(numbers) << '\n';
}
