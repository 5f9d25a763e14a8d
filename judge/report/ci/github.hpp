#pragma once

// What `judge all` adds under GitHub Actions.

#include <string>

#include "report/tally.hpp"

namespace judge::report {

// Workflow commands, one a line, no more than GitHub shows. Files are named relative to
// `repository`.
std::string github_annotations(const Tally& tally, const fs::path& repository, Locale locale);

// Markdown for the job's summary page, within GitHub's limit on its size.
std::string github_summary(const engine::Verification& verification, const Tally& tally,
                           Locale locale);

}  // namespace judge::report
