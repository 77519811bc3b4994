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
    std::vector<Tile> done;
    std::vector<Tile> ahead;
    std::size_t next = 0;  ///< In `ahead`.
    std::size_t joined_to = 0;

    [[nodiscard]] bool is_spent() const { return next == ahead.size(); }
    [[nodiscard]] std::size_t size() const { return done.size() + ahead.size() - next; }
  };

  Floods(const terrain::Ground& ground, const std::vector<Tile>& seeds) : ground_{&ground} {
    for (const Tile seed : seeds) {
      flooded_by_.emplace(ground.size().index(seed), floods_.size());
      floods_.push_back({.seed = seed, .ahead = {seed}, .joined_to = floods_.size()});
    }
  }

  /// The floods that have not joined another.
  [[nodiscard]] std::vector<const Flood*> separate() const {
    std::vector<const Flood*> floods;
    for (const Flood& flood : floods_) {
      if (flood.size() > 0) floods.push_back(&flood);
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
        largest_spent = std::max(largest_spent, flood.size());
      } else {
        ++running;
        running_size = flood.size();
      }
    }
    return running == 0 || (running == 1 && running_size >= std::min(enough, largest_spent + 1));
  }

  void advance(std::size_t number) {
    Flood& flood = floods_[number];
    if (flood.is_spent()) return;

    const Tile tile = flood.ahead[flood.next++];
    flood.done.push_back(tile);

    for (const Direction direction : joining_directions) {
      const std::optional<Tile> to = ground_->step(tile, direction);
      if (!to) continue;

      const auto [entry, is_new] = flooded_by_.try_emplace(ground_->size().index(*to), number);
      if (is_new) {
        flood.ahead.push_back(*to);
      } else {
        absorb(number, entry->second);
      }
    }
  }

  void absorb(std::size_t number, std::size_t other) {
    while (floods_[other].joined_to != other) other = floods_[other].joined_to;
    if (other == number) return;

    Flood& into = floods_[number];
    const Flood from = std::exchange(floods_[other], {.joined_to = number});
    into.done.insert(into.done.end(), from.done.begin(), from.done.end());
    into.ahead.insert(into.ahead.end(), from.ahead.begin() + static_cast<std::ptrdiff_t>(from.next),
                      from.ahead.end());
  }

  const terrain::Ground* ground_;
  std::vector<Flood> floods_;
  std::unordered_map<std::size_t, std::size_t> flooded_by_;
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
        return std::pair{!a->is_spent(), a->size()} < std::pair{!b->is_spent(), b->size()};
      });
  refuge_ = rest->seed;

  for (const Floods::Flood* flood : separate) {
    if (flood == rest) continue;

    for (const Tile tile : flood->done) part_by_tile_[after_.size().index(tile)] = parts_.size();
    parts_.push_back({flood->done, flood->size() < std::min(pocket_tiles_, rest->size())});
  }
}

bool Aftermath::is_harmless() const {
  const bool closes_the_site = before_.open(site_) && !after_.open(site_);
  return seeds_.empty() && lost_.empty() && !closes_the_site;
}

std::optional<std::size_t> Aftermath::part_of(Tile tile) const {
  const auto found = part_by_tile_.find(after_.size().index(tile));
  if (found == part_by_tile_.end()) return std::nullopt;
  return found->second;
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
