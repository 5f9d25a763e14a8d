#include "explain/counterexample/given.hpp"

#include "problem/comparison.hpp"

namespace judge::explain {

Bytes given_size(const engine::TestCase& test) {
    Bytes size = test.input.size();
    for (const std::string& arg : test.args) {
        size += arg.size() + 1;
    }
    for (const NamedBlob& file : test.files) {
        size += file.content.size();
    }
    return size;
}

std::string given_text(const engine::TestCase& test, Bytes most) {
    std::string text = test.input.text(most);
    for (const std::string& arg : test.args) {
        text += "\n" + arg;
    }
    for (const NamedBlob& file : test.files) {
        text += "\n" + file.content.text(most);
    }
    return text;
}

engine::TestCase load_with_named_files(Revision& revision, size_t test) {
    engine::TestCase data = revision.tests().load(test);
    for (const std::string& arg : data.args) {
        const Blob* common = find_blob(revision.tools().common_files().files, arg);
        if (common != nullptr && find_blob(data.files, arg) == nullptr) {
            data.files.push_back({arg, *common});
        }
    }
    return data;
}

check::CompareOptions compare_options_on(const Problem& problem, const engine::TestCase& test) {
    return check::parse_compare_options(test.checker_args.value_or(problem.checker_args));
}

bool expects_pattern(const Problem& problem, const engine::TestCase& test) {
    return problem::mode_of(test.checker_args.value_or(problem.checker_args)) == "pattern";
}

}  // namespace judge::explain
