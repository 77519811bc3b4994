#pragma once

// Random colonies, and random things to do to them.

#include <memory>
#include <vector>

#include <isotick/colony/colony.hpp>
#include <isotick/core/rng.hpp>

namespace isotick::jobs::tests {

/// The colony with quick work and a recipe. With `mischief`, observers destroy entities at random
/// in the middle of whatever the board is doing.
Rules storm_rules(bool mischief);

/// Rough ground, with workers, goods and a workstation for each of two owners.
std::unique_ptr<World> storm_world(const Rules& rules, std::uint64_t seed);

/// Does to the world what a game's systems might. The same chance and state give the same outcome.
void meddle(World& world, Rng chance);

std::vector<Command> random_orders(const World& world, Rng chance);

}  // namespace isotick::jobs::tests
