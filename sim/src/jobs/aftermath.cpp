#include "jobs/aftermath.hpp"

#include <array>

namespace isotick::jobs {
namespace {

using terrain::Direction;

/// A diagonal move joins nothing that two straight ones do not.
constexpr std::array joining_directions{Direction::East,  Direction::South, Direction::West,
                                        Direction::North, Direction::Up,    Direction::Down};

/// Floods from several tiles in step, joining the floods that meet.
class Floods {
 public:
  struct Flood {
    Tile seed;
    std::size_t joined_to = 0;
    std::size_t size = 1;
    std::size_t waiting = 1;  ///< Of its tiles, those whose neighbours it has yet to look at.
    std::size_t next = 0;     ///< The first of them in `found_`, and the last.
    std::size_t last = 0;

    [[nodiscard]] bool is_spent() const { return waiting == 0; }
  };

  Floods(const terrain::Ground& ground, const std::vector<Tile>& seeds) : ground_{&ground} {
    floods_.reserve(seeds.size());
    found_.reserve(usual_tiles);

    for (const Tile seed : seeds) {
      const std::size_t number = floods_.size();
      found_by_.set(seed, number);
      found_.push_back({seed});
      floods_.push_back({.seed = seed, .joined_to = number, .next = number, .last = number});
    }
  }

  /// The tiles of one of the `separate` floods.
  [[nodiscard]] std::vector<Tile> tiles_of(const Flood& flood) const {
    std::vector<Tile> tiles;
    for (const Found& each : found_) {
      if (leader_of(*found_by_.find(each.tile)) == flood.joined_to) tiles.push_back(each.tile);
    }
    return tiles;
  }

  /// The floods that have not joined another.
  [[nodiscard]] std::vector<const Flood*> separate() const {
    std::vector<const Flood*> floods;
    floods.reserve(floods_.size());
    for (const Flood& flood : floods_) {
      if (flood.size > 0) floods.push_back(&flood);
    }
    return floods;
  }

  /// Goes on until at most one is running, and it is known whether that one is the largest or has
  /// at least `enough` tiles.
  void run(std::size_t enough) {
    while (!is_decided(enough)) {
      for (std::size_t number = 0; number < floods_.size(); ++number) advance(number);
    }
  }

 private:
  [[nodiscard]] bool is_decided(std::size_t enough) const {
    std::size_t running = 0;
    std::size_t running_size = 0;
    std::size_t largest_spent = 0;
    for (const Flood& flood : floods_) {
      if (flood.is_spent()) {
        largest_spent = std::max(largest_spent, flood.size);
      } else {
        ++running;
        running_size = flood.size;
      }
    }
    return running == 0 || (running == 1 && running_size >= std::min(enough, largest_spent + 1));
  }

  [[nodiscard]] std::size_t leader_of(std::size_t number) const {
    while (floods_[number].joined_to != number) number = floods_[number].joined_to;
    return number;
  }

  void advance(std::size_t number) {
    Flood& flood = floods_[number];
    if (flood.is_spent()) return;

    const Tile tile = found_[flood.next].tile;
    flood.next = found_[flood.next].then;
    --flood.waiting;

    for (const Direction direction : joining_directions) {
      const std::optional<Tile> to = ground_->step(tile, direction);
      if (!to) continue;

      if (const std::optional<std::uint32_t> finder = found_by_.find(*to)) {
        absorb(number, leader_of(*finder));
        continue;
      }
      const std::size_t place = found_.size();
      found_.push_back({*to});
      found_by_.set(*to, number);
      append(flood, {.next = place, .last = place});
    }
  }

  void absorb(std::size_t number, std::size_t other) {
    if (other == number) return;
    append(floods_[number],
           std::exchange(floods_[other], {.joined_to = number, .size = 0, .waiting = 0}));
  }

  void append(Flood& flood, const Flood& more) {
    flood.size += more.size;
    if (more.is_spent()) return;

    (flood.is_spent() ? flood.next : found_[flood.last].then) = more.next;
    flood.last = more.last;
    flood.waiting += more.waiting;
  }

  struct Found {
    Tile tile;
    std::size_t then = 0;  ///< The tile that waits after it.
  };

  static constexpr std::size_t usual_tiles = 30;

  const terrain::Ground* ground_;
  std::vector<Flood> floods_;
  std::vector<Found> found_;
  TileNumbers found_by_;
};

}  // namespace

Aftermath::Aftermath(const World& world, Tile site, terrain::TileKind becomes)
    : before_{ground_of(world)},
      after_{before_.imagining(site, becomes)},
      site_{site},
      pocket_tiles_{settings_of(world).pocket_tiles} {
  find_seeds();
  divide();
}

/// Every move that an edit can take away has an end in the site's own column, at most a level off.
void Aftermath::find_seeds() {
  seeds_.reserve(joining_directions.size());
  for (const Tile tile : {site_.below(), site_, site_.above()}) {
    if (!before_.standable(tile)) continue;

    const bool is_lost = !after_.standable(tile);
    if (is_lost) lost_.push_back(tile);

    for (const Direction direction : joining_directions) {
      const std::optional<Tile> to = before_.step(tile, direction);
      if (!to || (!is_lost && after_.step(tile, direction) == to)) continue;

      if (!is_lost) seeds_.push_back(tile);
      if (after_.standable(*to)) seeds_.push_back(*to);
    }
  }

  std::sort(seeds_.begin(), seeds_.end());
  seeds_.erase(std::unique(seeds_.begin(), seeds_.end()), seeds_.end());
}

void Aftermath::divide() {
  if (seeds_.empty()) return;

  Floods floods{after_, seeds_};
  floods.run(pocket_tiles_);

  const std::vector<const Floods::Flood*> separate = floods.separate();
  const Floods::Flood* rest =
      *std::max_element(separate.begin(), separate.end(), [](const auto* a, const auto* b) {
        return std::pair{!a->is_spent(), a->size} < std::pair{!b->is_spent(), b->size};
      });
  refuge_ = rest->seed;

  for (const Floods::Flood* flood : separate) {
    if (flood == rest) continue;

    std::vector<Tile> tiles = floods.tiles_of(*flood);
    for (const Tile tile : tiles) part_by_tile_.set(tile, parts_.size());
    parts_.push_back({std::move(tiles), flood->size < std::min(pocket_tiles_, rest->size)});
  }
}

bool Aftermath::is_harmless() const {
  const bool closes_the_site = before_.open(site_) && !after_.open(site_);
  return seeds_.empty() && lost_.empty() && !closes_the_site;
}

std::optional<std::size_t> Aftermath::part_of(Tile tile) const {
  return part_by_tile_.find(tile);
}

bool Aftermath::strands(Tile tile) const {
  const bool falls = after_.air(tile);
  while (after_.air(tile)) tile = tile.below();
  if (!after_.standable(tile)) return falls && refuge_;

  if (const std::optional<std::size_t> part = part_of(tile)) return parts_[*part].is_pocket;
  if (!falls || !refuge_) return false;

  // It is safe to drop only where one step leads back to ground that stays in the rest.
  const terrain::Moves moves = after_.moves(tile);
  return std::none_of(moves.begin(), moves.end(), [&](const terrain::Move& move) {
    return std::binary_search(seeds_.begin(), seeds_.end(), move.to);
  });
}

}  // namespace isotick::jobs
