// Compares as HUSTOJ does. The words must be the same, and so must the number of blanks between
// them, of whatever kind. Blanks that stand where the other text breaks its line do not count, nor
// do those at the very end.
#include "rejection.h"

struct Reader {
    std::string text;
    size_t place = 0;

    int peek() const { return place < text.size() ? static_cast<unsigned char>(text[place]) : EOF; }

    bool has_only_blanks_left() const {
        return text.find_first_not_of(" \t\n\v\f\r", place) == std::string::npos;
    }

    void pass_blank() { place += is_blank(peek()) ? 1 : 0; }

    void pass_blanks_in_line() {
        while (is_blank(peek()) && peek() != '\n') {
            ++place;
        }
    }
};

int main(int /*argc*/, char** argv) {
    Reader answer{read_all(std::fopen(argv[2], "rb"))};
    Reader output{read_all(stdin)};
    while (answer.peek() != EOF && output.peek() != EOF) {
        if (is_blank(answer.peek()) && is_blank(output.peek())) {
            if (output.peek() == '\n') {
                answer.pass_blanks_in_line();
            } else if (answer.peek() == '\n') {
                output.pass_blanks_in_line();
            }
            answer.pass_blank();
            output.pass_blank();
        } else if (answer.peek() == output.peek()) {
            ++answer.place;
            ++output.place;
        } else {
            break;
        }
    }
    return answer.has_only_blanks_left() && output.has_only_blanks_left()
               ? kAccepted
               : reject(argv[3], answer.text, output.text, output.place);
}
