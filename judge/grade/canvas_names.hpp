#pragma once

#include <map>

#include "intake/listing.hpp"

namespace judge::grade {

// Canvas turns "bfs.cpp" into "bfs-1.cpp" if its owner has uploaded that name before. This takes
// one student's file names by upload id, and gives them as they were meant, without those that a
// later upload replaces. A number stays where it may be the student's own.
using UploadNames = std::map<std::string, std::string>;
UploadNames names_as_meant(const UploadNames& uploads,
                           const std::vector<const intake::FoundFile*>& files,
                           const std::string& problem);

}  // namespace judge::grade
