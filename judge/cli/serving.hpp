#pragma once

// What `serve`, `worker`, `backup` and `restore` share.

#include "cli/command.hpp"
#include "cli/context.hpp"
#include "worker/judging.hpp"

namespace judge::cli {

constexpr std::string_view kDatabaseName = "judge.db";

OptionSpec data_option();
OptionSpec database_option();
OptionSpec workers_option();

fs::path data_folder(Context& context, const Arguments& arguments);
void make_data_folder(const fs::path& folder);
Engine& engine_for_serving(Context& context);

// With a log on stderr, and a heartbeat that reports it. No `languages` means all.
worker::JudgingOptions judging_options(Context& context, const Arguments& arguments, Store& store,
                                       Engine& engine,
                                       const std::optional<std::vector<std::string>>& languages);

}  // namespace judge::cli
