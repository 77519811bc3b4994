#pragma once

#include <isotick/cli/subcommand.hpp>
#include <isotick/core/game.hpp>

namespace isotick::cli {

/// A game's own `run`, `host`, `join`, `verify` and the rest, and any `extra` subcommands.
/// Returns the exit code: 0 fine, or else a `Fault`.
int main(const SharedGame& game, int argc, char** argv, Subcommands extra = {});

}  // namespace isotick::cli
