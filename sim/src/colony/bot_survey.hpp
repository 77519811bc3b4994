#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include <isotick/colony/colony.hpp>

namespace isotick::colony::bot {

enum class Chore : std::uint8_t { Fell, Dig, Build };

/// How far from a worker to look, along the ground and up and down.
struct Reach {
  std::int32_t columns = 0;
  std::int32_t levels = 0;
};

/// Sites that were ordered, and when. Over a network the board shows them only some ticks later.
using RecentOrders = std::map<Tile, Tick>;

/// Finds sites that one worker can get to, that nobody has marked, and where the work can never
/// cut the map in two.
class Survey {
 public:
  Survey(const World& world, Owner owner, Tile worker_at, const RecentOrders& recent);

  /// The nearest as the crow flies.
  [[nodiscard]] std::optional<Tile> nearest_site(Chore chore, Reach reach) const;

  /// No site that the worker can get to is farther, along x or y.
  [[nodiscard]] std::int32_t columns_to_farthest_site() const;

 private:
  [[nodiscard]] std::optional<Tile> site_in_column(Chore chore, std::int32_t x, std::int32_t y,
                                                   std::int32_t levels) const;
  [[nodiscard]] bool is_safe_to_dig(Tile rock) const;
  [[nodiscard]] bool is_clearing(Tile tile) const;
  [[nodiscard]] bool is_unmarked(Tile site) const;
  [[nodiscard]] bool is_in_reach(Tile site) const;

  const World* world_;
  Owner owner_;
  Tile origin_;
  const RecentOrders* recent_;
  path::MovementClass movement_;
  terrain::Ground ground_;
  path::Region region_;
};

}  // namespace isotick::colony::bot
