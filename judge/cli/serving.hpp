#pragma once

// What `serve`, `worker`, `backup` and `restore` share.

#include "cli/command.hpp"
#include "cli/context.hpp"
#include "worker/judging.hpp"

namespace judge::cli {

OptionSpec data_option();
OptionSpec database_option();
OptionSpec workers_option();

Engine& engine_for_serving(Context& context);

// With a log on stderr, and a heartbeat that lists the worker for as long as the options live. No
// `languages` means all.
worker::JudgingOptions judging_options(Context& context, const Arguments& arguments, Store& store,
                                       Engine& engine,
                                       const std::optional<std::vector<std::string>>& languages);

}  // namespace judge::cli
