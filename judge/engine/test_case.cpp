#include "engine/test_case.hpp"

namespace judge::engine {
namespace {

std::vector<std::string> names_and_hashes(std::vector<NamedBlob> files) {
    std::ranges::sort(files, {}, &NamedBlob::name);
    std::vector<std::string> words;
    for (const NamedBlob& file : files) {
        words.insert(words.end(), {file.name, hash_of(file.content)});
    }
    return words;
}

}  // namespace

Bytes TestCase::size() const {
    Bytes total = input.size() + answer.size();
    for (const std::string& arg : args) {
        total += arg.size() + 1;
    }
    for (const auto* some : {&files, &expected_files}) {
        for (const NamedBlob& file : *some) {
            total += file.content.size();
        }
    }
    return total;
}

Digest TestCase::given_hash() const {
    return hash_of_given(hash_of(input), args, names_and_hashes(files));
}

Digest TestCase::hash() const {
    return key_of(given_hash(), hash_of(answer), names_and_hashes(expected_files),
                  status.value_or(-1), judges_output, checker_args.has_value(),
                  checker_args.value_or(problem::Args()), time_limit.value_or(Duration()).count(),
                  memory_limit.value_or(0));
}

Digest hash_of_given(const Digest& input, const problem::Args& args,
                     const std::vector<std::string>& files) {
    return args.empty() && files.empty() ? input : key_of(input, args, files);
}

}  // namespace judge::engine
