#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "jobs/cards.hpp"
#include "jobs/sites.hpp"

namespace isotick::jobs {

/// One owner's part in one region. Its order depends on history, so no outcome may follow it.
struct Turf {
  Owner owner{};
  path::Region region{};

  auto operator<=>(const Turf&) const = default;
};

/// The workers of a turf who have the same qualifications.
struct Squad {
  std::uint32_t size = 0;
  Spots idle;
  EntitySet idle_by_id;
};

/// By their qualifications.
using Crew = std::map<std::uint64_t, Squad>;

/// A bit for each kind that some worker of a crew may do, busy or idle. The crew may be null.
[[nodiscard]] std::uint64_t qualifications_of(const Crew* crew);

/// The part of the `Index` that knows which workers are in which region.
class Crews {
 public:
  /// Brings one entity up to date, and says whether it is a worker that changed turf.
  bool refile(const World& world, Entity entity);

  /// The workers that are no longer in the region that they were filed under.
  [[nodiscard]] std::vector<Entity> misfiled(const World& world) const;

  /// The turfs that gained or lost a whole squad since the last call.
  std::vector<Turf> take_changed() { return std::exchange(changed_, {}); }

  /// Null if the owner has no worker there.
  [[nodiscard]] const Crew* find(Turf turf) const;

  [[nodiscard]] std::uint32_t head_count(Turf turf) const;

  [[nodiscard]] std::uint64_t qualifications(Turf turf) const {
    return qualifications_of(find(turf));
  }

  [[nodiscard]] std::vector<Entity> idle(Owner owner) const;

  /// Workers whose filing goes out of date without notice as they walk: the idle, who are filed by
  /// tile, and those of another movement class, who may leave their region.
  [[nodiscard]] const EntitySet& roaming() const { return roaming_; }

  [[nodiscard]] std::size_t total() const { return cards_.size(); }
  [[nodiscard]] std::size_t busy() const { return busy_; }

 private:
  struct Card {
    Turf turf;
    std::uint64_t qualifications = 0;
    Tile tile;  ///< Of an idle worker.
    bool is_idle = false;
    bool is_busy = false;  ///< Moving or working. An idle worker on a trip is both.
    bool is_roaming = false;

    bool operator==(const Card&) const = default;
  };

  [[nodiscard]] static std::optional<Card> card_of(const World& world, Entity entity);

  void file(Entity worker, const Card& card);
  void withdraw(Entity worker, const Card& card);
  void drop_squad_if_empty(const Card& card);

  Cards<Card> cards_;
  std::map<Turf, Crew> crews_;
  std::vector<Turf> changed_;
  EntitySet roaming_;
  std::size_t busy_ = 0;
};

}  // namespace isotick::jobs
