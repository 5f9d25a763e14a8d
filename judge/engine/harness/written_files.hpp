#pragma once

// The files that a run leaves in its working folder.

#include "check/judgement.hpp"
#include "problem/problem.hpp"
#include "sandbox/request.hpp"

namespace judge::engine {

// UTF-8, with no control characters but blanks and those of colours.
bool is_text(const Blob& file);

// Of all the files in the folder, keeps those that are wanted, new or changed, in order of name.
void keep_written_files(sandbox::Facts& facts, const sandbox::Request& request);

// Text by the rule of `compare_args`, and anything else byte for byte. There the place in each is
// line 1, and the column is the offset.
check::Judgement compare_file(const Blob& written, const NamedBlob& expected,
                              const problem::Args& compare_args);

}  // namespace judge::engine
