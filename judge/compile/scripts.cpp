#include "compile/scripts.hpp"

#include "base/strings.hpp"

namespace judge::compile {
namespace {

// The build has a folder to itself, and all that it leaves there is the program.
constexpr const char* kBuildScript = R"(
    set -e
    cp solution.sh out/
    [ -d program ] || exit 0
    cd program
    [ ! -f build ] || ./build
    [ -f run ] || { echo 'the build script left no file named run' >&2; exit 1; }
    cp -RL . ../out/)";

const Language& script_language() {
    static const Language language{
        .id = "scripts",
        .name = "build and run scripts",
        .extensions = {".sh"},
        .probe = "echo tool=/bin/sh; find_gcc g++; find_gcc gcc; find_python; echo version=sh",
        .compile = {"{tool}", "-c", kBuildScript},
        .run = {"{tool}", "{main}"},
        .hello = "echo hello\n",
        .row_hash = hash_of(std::string_view(kBuildScript))};
    return language;
}

}  // namespace

bool is_script(const std::string& path) {
    return path == "build" || path == "run";
}

Source scripted_source(const std::string& name, std::vector<SourceFile> files) {
    for (SourceFile& file : files) {
        if (is_script(file.path) && !contains(file.text, std::string_view("\0", 1))) {
            file.text = clean_text(file.text, file.path);
        }
        file.path = "program/" + file.path;
    }
    return {.language = &script_language(),
            .units = {{"solution.sh", "exec ./run \"$@\"\n"}},
            .headers = std::move(files),
            .name = name};
}

}  // namespace judge::compile
