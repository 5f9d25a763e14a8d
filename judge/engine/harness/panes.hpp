#pragma once

// The panes for a test's command and files.

#include "compile/program.hpp"
#include "engine/evidence.hpp"
#include "engine/test_case.hpp"

namespace judge::engine {

constexpr size_t kMostFilePanes = 3;

// The command as a student would type it, and the first few files that it was given. Nothing for a
// test of stdin and stdout.
Evidence evidence_of_start(const compile::Program& program, const TestCase& test,
                           const std::vector<NamedBlob>& common_files);

// `written` is null if the run left no such file.
void add_differing_file(Evidence& evidence, const NamedBlob& expected, const Blob* written,
                        const check::Judgement& judgement);
// The first few that have no pane yet.
void add_written_files(Evidence& evidence, const std::vector<NamedBlob>& files);

}  // namespace judge::engine
