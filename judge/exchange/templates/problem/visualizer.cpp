// Optional. Draws a counterexample for the student.
//
//     visualizer INPUT ANSWER FEEDBACK_DIR < output
//
// Writes picture.txt for terminals, picture.svg for web pages, or both, and exits with status 0.
#include <cstdio>

int main(int argc, char** argv) {
    if (argc < 4) {
        return 2;
    }
    char path[4096];
    std::snprintf(path, sizeof path, "%s/picture.txt", argv[3]);
    std::FILE* picture = std::fopen(path, "w");
    std::FILE* input = std::fopen(argv[1], "r");
    if (picture == nullptr || input == nullptr || std::fscanf(input, "%*d") == EOF) {
        return 1;
    }

    // The output may be anything at all. If it is no position, nothing is marked.
    int chosen = 0;
    std::scanf("%9d", &chosen);
    std::fputs("position    number\n", picture);
    constexpr int kMostRows = 20;
    for (int position = 1, number = 0; std::fscanf(input, "%d", &number) == 1; ++position) {
        if (position > kMostRows) {
            std::fputs("     ...\n", picture);
            break;
        }
        std::fprintf(picture, "%8d  %8d%s\n", position, number,
                     position == chosen ? "  <- your answer" : "");
    }
    return std::fclose(picture) == 0 ? 0 : 1;
}
