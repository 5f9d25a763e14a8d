#pragma once

#include <functional>
#include <string>

#include "base/blob.hpp"
#include "base/error.hpp"

struct archive;

namespace judge {

struct ZipOptions {
    size_t max_entries = 100'000;
    Bytes max_unpacked = kGiB;  // counts what is really read, whatever the zip claims
    // Of the names that the zip does not mark as UTF-8, such as "GBK". If empty, their bytes stay.
    std::string name_encoding;
    // A name may have 1,024 bytes and 32 parts. Past that the whole zip is refused, unless this is
    // set: then the entry is visited with a fault() and a name that is cut short.
    bool visits_overlong_names = false;
};

// One entry cannot be unpacked: it is damaged or has a password. The walk may go on.
class DamagedEntry : public UserError {
public:
    using UserError::UserError;
};

// Valid during its visit, in which its content may be read once.
class ZipEntry {
public:
    enum class Kind { kFile, kFolder, kOther };  // a link is kOther

    // Any bytes. It is a safe path only if stays_inside().
    const std::string& name() const { return name_; }
    Kind kind() const { return kind_; }
    const std::string& link_target() const { return link_target_; }
    const Text& fault() const { return fault_; }
    // False for an empty name, an absolute one and one with "..".
    bool stays_inside() const;

    // Both stop after `at_most` bytes. They throw DamagedEntry, or a UserError at the zip's limit.
    std::string text(Bytes at_most);
    Blob blob(Bytes at_most);

private:
    friend void walk_zip(const Blob& zip, const std::string& name, const ZipOptions& options,
                         const std::function<void(ZipEntry&)>& visit);
    ZipEntry(::archive* reader, std::string zip_name, Bytes limit)
        : reader_(reader), zip_name_(std::move(zip_name)), limit_(limit) {}
    Bytes read(Bytes at_most, const std::function<void(std::string_view)>& take);

    ::archive* reader_;
    std::string zip_name_;
    Bytes limit_;
    Bytes unpacked_ = 0;
    std::string name_;
    std::string link_target_;
    Text fault_;
    Kind kind_ = Kind::kOther;
};

// Visits every entry, and writes nothing to disk. Throws a UserError, which calls the zip `name`,
// if it is no zip, is cut short, or passes a limit.
void walk_zip(const Blob& zip, const std::string& name, const ZipOptions& options,
              const std::function<void(ZipEntry&)>& visit);

}  // namespace judge
