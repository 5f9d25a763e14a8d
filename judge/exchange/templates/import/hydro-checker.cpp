// Compares as Hydro does. CRs at a line's end and the last line feed never count. Unless it is
// strict, nor do blanks at a line's end and empty last lines; but a last line of blanks does.
#include "rejection.h"

constexpr bool kIsStrict = false;

std::string as_compared(const std::string& text) {
    std::string lines;
    size_t kept = 0;  // up to the last line that counts
    for (size_t start = 0; start < text.size();) {
        const size_t feed = text.find('\n', start);
        const size_t end = feed == std::string::npos ? text.size() : feed;
        std::string line = text.substr(start, end - start);
        line.erase(line.find_last_not_of('\r') + 1);
        const bool counts = kIsStrict || !line.empty();
        line.erase(line.find_last_not_of(kIsStrict ? "" : " \t\r") + 1);
        lines.append(line).push_back('\n');
        kept = counts ? lines.size() : kept;
        start = end + 1;
    }
    lines.resize(kept);
    return lines;
}

int main(int /*argc*/, char** argv) {
    const std::string answer = as_compared(read_all(std::fopen(argv[2], "rb")));
    const std::string output = as_compared(read_all(stdin));
    size_t same = 0;
    while (same < answer.size() && same < output.size() && answer[same] == output[same]) {
        ++same;
    }
    return answer == output ? kAccepted : reject(argv[3], answer, output, same);
}
