#include "author/staged_tests.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge::author {
namespace {

fs::path hidden_stem(const TestSlot& slot) {
    return slot.stem.parent_path() / ".adding" / slot.stem.filename();
}

}  // namespace

StagedTests::~StagedTests() {
    std::error_code ignored;
    for (const fs::path& folder : hidden_folders_) {
        fs::remove_all(folder, ignored);
    }
    for (const fs::path& folder : new_folders_) {
        fs::remove(folder, ignored);  // if it is empty
    }
}

void StagedTests::add(const TestSlot& slot, const std::vector<NamedBlob>& files) {
    const fs::path stem = hidden_stem(slot);
    if (hidden_folders_.insert(stem.parent_path()).second) {
        if (fs::create_directories(slot.stem.parent_path())) {
            new_folders_.push_back(slot.stem.parent_path());
        }
        fs::remove_all(stem.parent_path());  // what a killed judge left
    }
    for (const NamedBlob& file : files) {
        const fs::path path = stem.string() + file.name;
        fs::create_directories(path.parent_path());
        StagedFile staged(path);
        staged.append(file.content);
        staged.publish();
    }
    slots_.push_back(slot);
}

// Between the renames nothing waits, so no interruption can come between them.
void StagedTests::publish() {
    throw_if_interrupted();
    std::vector<fs::path> placed;
    try {
        for (const TestSlot& slot : slots_) {
            for (const std::string_view ending : kTestEndings) {
                const fs::path source = hidden_stem(slot).concat(ending);
                const fs::path target = fs::path(slot.stem).concat(ending);
                if (fs::exists(fs::symlink_status(target))) {
                    throw UserError(say("author.name_in_use", slot.name));
                }
                if (fs::exists(source)) {
                    fs::rename(source, target);
                    placed.push_back(target);
                }
            }
        }
    } catch (...) {
        for (const fs::path& path : placed) {
            fs::remove_all(path);
        }
        throw;
    }
}

}  // namespace judge::author
