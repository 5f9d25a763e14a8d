#pragma once

#include "cli/context.hpp"
#include "intake/intake.hpp"

// The file, folder or zip that the user names as a solution.

namespace judge::cli {

// Keeps its folder secret, makes the engine, takes it in, and says what was left out.
Submission load_submission(Context& context, const Problem& problem, const fs::path& path);

// For a server, which chooses the program by its own languages. A folder or a zip becomes a zip
// without its clutter.
intake::SubmittedFile pack_for_upload(const fs::path& path, const Languages& languages,
                                      const intake::ListingOptions& options);

}  // namespace judge::cli
