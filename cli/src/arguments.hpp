#pragma once

#include <string>

#include <isotick/cli/subcommand.hpp>

namespace isotick::cli {

struct Invocation {
  Subcommand* subcommand = nullptr;  ///< With its members filled in. Null if help was asked for.
  std::string help;
};

/// `arguments` leaves out the program.
Result<Invocation> parse_arguments(const std::string& program, const Game& game,
                                   const Subcommands& subcommands,
                                   std::vector<std::string> arguments);

}  // namespace isotick::cli
