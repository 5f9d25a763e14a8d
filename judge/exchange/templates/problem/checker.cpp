// Optional. Needed only if an input has several right answers: delete this file, and the output is
// compared with the stored answer line by line.
//
//     checker INPUT ANSWER FEEDBACK_DIR < output
//
// Exit status 42 accepts and 43 rejects. Any other is a judge error, which costs a student nothing.
#include <cstdio>
#include <vector>

// The student reads teammessage.txt, or teammessage.zh.txt if there is one and they read Chinese.
int reject(const char* feedback_folder, const char* message) {
    char path[4096];
    std::snprintf(path, sizeof path, "%s/teammessage.txt", feedback_folder);
    std::FILE* file = std::fopen(path, "w");
    return file != nullptr && std::fputs(message, file) >= 0 && std::fclose(file) == 0 ? 43 : 1;
}

int main(int argc, char** argv) {
    std::FILE* input = argc >= 4 ? std::fopen(argv[1], "r") : nullptr;
    std::FILE* answer = argc >= 4 ? std::fopen(argv[2], "r") : nullptr;
    int count = 0;
    int expected = 0;
    if (input == nullptr || answer == nullptr || std::fscanf(input, "%d", &count) != 1 ||
        std::fscanf(answer, "%d", &expected) != 1 || expected < 1 || expected > count) {
        return 1;
    }
    std::vector<int> numbers(count);
    for (int& number : numbers) {
        std::fscanf(input, "%d", &number);
    }

    // The output may be anything at all, so check it before using it.
    long long given = 0;
    char extra = 0;
    if (std::scanf("%18lld %c", &given, &extra) != 1 || given < 1 || given > count) {
        return reject(argv[3], "expected one position, from 1 to n");
    }
    if (numbers[given - 1] > numbers[expected - 1]) {
        std::fputs("the output beats the stored answer\n", stderr);
        return 1;
    }
    if (numbers[given - 1] < numbers[expected - 1]) {
        return reject(argv[3], "the list has a larger number than the one at that position");
    }
    return 42;
}
