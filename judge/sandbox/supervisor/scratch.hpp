#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sandbox/request.hpp"

namespace judge::sandbox {

// The one folder that a program may write to. It is the supervisor's working directory, and is
// empty between runs.
class Scratch {
public:
    // A file system in memory, mounted in the supervisor's own namespace.
    static Scratch mount_at(const std::string& path);
    // A new private subfolder, removed by the destructor.
    static Scratch make_in(const std::string& temporary_folder);

    Scratch(const Scratch&) = delete;
    ~Scratch();

    const std::string& path() const { return path_; }
    int fd() const { return folder_.get(); }

    void fill(const Request& request);
    // A mounted one has a size of its own, which deleted files that are still open cannot pass.
    bool is_mounted() const { return mounted_; }
    bool is_over_limit(Bytes deleted) const;
    void collect(const Request& request, Facts& facts) const;
    void clear() const;

    // Whether the program has made or removed a file in the top folder.
    bool was_written_to() const;
    // Throws unless the disk could have taken all that the program was allowed to write. What is
    // free now does not show that: a linker removes the output that it could not finish.
    void require_promised_room() const;

private:
    Scratch(std::string path, bool mounted);

    // Empty if there are too many files.
    std::optional<Bytes> used() const;
    bool has_free(Bytes size) const;
    bool is_within_quota(Bytes size) const;
    [[noreturn]] void fail_for_room() const;

    std::string path_;
    bool mounted_;
    UniqueFd folder_;
    Bytes limit_ = 0;
    Bytes mounted_size_ = 0;
};

}  // namespace judge::sandbox
