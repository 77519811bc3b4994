#pragma once

#include <isotick/cli/subcommand.hpp>

namespace isotick::cli {

std::unique_ptr<Subcommand> path_subcommand();

}  // namespace isotick::cli
