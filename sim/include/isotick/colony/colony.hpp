#pragma once

// The stock colony: felling, digging, building and hauling.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <isotick/colony/move.hpp>
#include <isotick/colony/orders.hpp>
#include <isotick/jobs/jobs.hpp>

namespace isotick::colony {

/// Something that `Build` can order: a tile, an entity, or both.
struct Buildable {
  std::vector<jobs::Material> materials;
  std::uint32_t work_ticks = 120;
  std::optional<terrain::TileKind> tile;

  /// Gives the new entity its components. It has a `path::Position`, `Owned` and `Built` already.
  std::function<void(World&, Entity built)> furnish;
};

/// On a job to build something.
struct Blueprint {
  jobs::BuildableName what;
};
ISOTICK_FIELDS(Blueprint, what);

/// On an entity that was built.
struct Built {
  jobs::BuildableName what;
  std::vector<jobs::Amount> materials;  ///< What `Dismantle` gives back.
};
ISOTICK_FIELDS(Built, what, materials);

/// What the colony registered.
struct StockContent {
  jobs::ItemKind log;
  jobs::ItemKind stone;

  jobs::JobKind fell{};
  jobs::JobKind dig{};
  jobs::JobKind stairs{};
  jobs::JobKind build{};
  jobs::JobKind dismantle{};

  jobs::BuildableName wall;     ///< From one stone or log.
  jobs::BuildableName storage;  ///< General, for 20 items, from work alone.
};

[[nodiscard]] inline const StockContent& stock(const World& world) {
  return world.content<StockContent>();
}

/// Null if there is none of that name.
[[nodiscard]] const Buildable* find_buildable(const World& world, const jobs::BuildableName& name);

/// Ignores case. The error offers the nearest name.
Result<jobs::BuildableName> buildable_named(const World& world, std::string_view name);

class Registrar : public jobs::Registrar {
 public:
  explicit Registrar(Rules rules)
      : jobs::Registrar{rules}, stock_{&rules.content<StockContent>()} {}

  jobs::BuildableName buildable(std::string name, Buildable buildable);

  [[nodiscard]] const StockContent& stock() const { return *stock_; }

 private:
  const StockContent* stock_;
};

/// Adds the colony and all that it stands on. Calling it again only gives the registrar.
Registrar add_to(Rules& rules);

/// The stock colony, as the `isotick` program plays it.
[[nodiscard]] Rules rules();

}  // namespace isotick::colony
