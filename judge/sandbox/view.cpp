#include "sandbox/view.hpp"

#include <algorithm>

namespace judge::sandbox {
namespace {

constexpr const char* kSystemPaths[] = {
    "/usr/bin",       "/usr/lib",
    "/usr/lib64",     "/usr/libexec",
    "/usr/include",   "/usr/share",
    "/usr/local/lib", "/bin",
    "/lib",           "/lib64",
    "/dev/null",      "/etc/ld.so.cache",
    "/dev/random",    "/etc/alternatives",
    "/dev/urandom",   "/usr/local/include",
};

class ViewPlanner {
public:
    explicit ViewPlanner(const std::vector<fs::path>& secret) {
        for (const fs::path& path : secret) {
            std::error_code error;
            fs::path real = fs::weakly_canonical(fs::absolute(path), error);
            if (!error) {
                secret_.push_back(real.has_filename() ? real : real.parent_path());
            }
        }
    }

    // Adds where the path leads, and each link on the way there.
    void follow(const fs::path& path, int links_left = 40) {
        fs::path walked;
        for (auto part = path.begin(); part != path.end(); ++part) {
            walked = *part == ".." ? walked.parent_path() : *part == "." ? walked : walked / *part;
            std::error_code error;
            fs::path target = fs::read_symlink(walked, error);
            if (!error && links_left > 0) {
                add({walked, target});
                while (++part != path.end()) {
                    target /= *part;
                }
                follow(walked.parent_path() / target, links_left - 1);
                return;
            }
        }
        std::error_code error;
        if (walked = fs::canonical(walked, error); !error) {
            add_around_secrets(walked);
        }
    }

    std::vector<VisiblePath> finish() {
        // Sorted as paths, a folder is followed at once by all that is in it.
        std::sort(view_.begin(), view_.end(), [](const VisiblePath& a, const VisiblePath& b) {
            return fs::path(a.path) < fs::path(b.path);
        });
        std::vector<VisiblePath> outermost;
        for (VisiblePath& entry : view_) {
            if (outermost.empty() || !is_within(entry.path, outermost.back().path)) {
                outermost.push_back(std::move(entry));
            }
        }
        return outermost;
    }

private:
    void add(VisiblePath entry) { view_.push_back(std::move(entry)); }

    void add_around_secrets(const fs::path& path) {
        if (std::find(secret_.begin(), secret_.end(), path) != secret_.end()) {
            return;
        }
        if (std::none_of(secret_.begin(), secret_.end(),
                         [&](const fs::path& secret) { return is_within(secret, path); })) {
            add({path});
            return;
        }
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
            if (entry.is_symlink()) {
                add({entry.path(), fs::read_symlink(entry)});
            } else {
                add_around_secrets(entry.path());
            }
        }
    }

    std::vector<fs::path> secret_;
    std::vector<VisiblePath> view_;
};

}  // namespace

std::vector<VisiblePath> plan_view(const std::vector<std::string>& readable,
                                   const std::vector<fs::path>& secret) {
    ViewPlanner planner(secret);
    for (const char* path : kSystemPaths) {
        planner.follow(path);
    }
    for (const std::string& path : readable) {
        planner.follow(path);
    }
    return planner.finish();
}

}  // namespace judge::sandbox
