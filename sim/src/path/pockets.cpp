// What an edit would cut off. These floods read the ground itself, which can imagine an edit.

#include <algorithm>
#include <unordered_set>

#include <isotick/path/queries.hpp>

namespace isotick::path {
namespace {

using terrain::Direction;
using terrain::Ground;

/// A diagonal move exists only beside straight ones, so it never joins anything new.
template <class Visit>
void each_joined(const Ground& ground, Tile from, Visit visit) {
  for (const Direction direction : {Direction::East, Direction::South, Direction::West,
                                    Direction::North, Direction::Up, Direction::Down}) {
    if (const std::optional<Tile> next = ground.step(from, direction)) visit(*next);
  }
}

/// The tiles that can be reached from one, nearest first, found a few at a time.
class Part {
 public:
  Part(const Ground& ground, Tile from) : ground_{&ground} { add(from); }

  /// False once there are no more.
  bool grow() {
    if (is_whole()) return false;
    each_joined(*ground_, tiles_[expanded_++], [&](Tile tile) { add(tile); });
    return true;
  }

  [[nodiscard]] bool is_whole() const { return expanded_ == tiles_.size(); }
  [[nodiscard]] std::size_t size() const { return tiles_.size(); }
  [[nodiscard]] bool holds(Tile tile) const { return seen_.contains(ground_->size().index(tile)); }

  [[nodiscard]] std::vector<Tile> sorted() const {
    std::vector<Tile> tiles = tiles_;
    std::sort(tiles.begin(), tiles.end());
    return tiles;
  }

 private:
  void add(Tile tile) {
    if (seen_.insert(ground_->size().index(tile)).second) tiles_.push_back(tile);
  }

  const Ground* ground_;
  std::vector<Tile> tiles_;
  std::size_t expanded_ = 0;
  std::unordered_set<std::size_t> seen_;
};

/// The tiles that stay standable but lose a move. Every part of a broken region holds one.
std::vector<Tile> loose_ends(const Ground& before, const Ground& after, Tile at) {
  std::vector<Tile> ends;

  for (const Tile tile : {at.below(), at, at.above()}) {
    if (!before.standable(tile)) continue;

    each_joined(before, tile, [&](Tile next) {
      if (after.move_cost(tile, next)) return;
      if (after.standable(tile)) ends.push_back(tile);
      if (after.standable(next)) ends.push_back(next);
    });
  }
  return ends;
}

/// The small parts among those that hold `ends`, which were all in one region, but for the largest.
std::vector<std::vector<Tile>> pockets_among(const Ground& ground, std::vector<Tile> ends,
                                             std::uint32_t limit) {
  std::vector<std::vector<Tile>> pockets;
  bool has_large_part = false;

  while (!ends.empty()) {
    Part part{ground, ends.back()};
    const auto is_held = [&](Tile end) { return part.holds(end); };

    while (part.size() < limit && part.grow()) {
      const bool is_only_part =
          pockets.empty() && !has_large_part && std::all_of(ends.begin(), ends.end(), is_held);
      if (is_only_part) return {};
    }

    std::erase_if(ends, is_held);
    if (part.size() < limit) {
      pockets.push_back(part.sorted());
    } else {
      has_large_part = true;
    }
  }

  std::sort(pockets.begin(), pockets.end());
  if (!has_large_part && !pockets.empty()) {
    pockets.erase(
        std::max_element(pockets.begin(), pockets.end(),
                         [](const auto& a, const auto& b) { return a.size() < b.size(); }));
  }
  return pockets;
}

}  // namespace

std::optional<std::vector<Tile>> pocket_around(const Ground& ground, Tile from,
                                               std::uint32_t limit) {
  if (!ground.standable(from)) return std::vector<Tile>{};

  Part part{ground, from};
  while (part.size() < limit) {
    if (!part.grow()) return part.sorted();
  }
  return std::nullopt;
}

std::vector<std::vector<Tile>> pockets_after(const World& world, Tile at, terrain::TileKind kind,
                                             std::uint32_t limit, MovementClass movement) {
  const Ground before = ground(world, movement);
  if (!before.size().contains(at)) return {};

  const Ground after = before.imagining(at, kind);
  std::vector<Tile> ends = loose_ends(before, after, at);
  std::vector<std::vector<Tile>> pockets;

  while (!ends.empty()) {
    const Tile first = ends.front();
    const auto fellows = std::partition(ends.begin(), ends.end(), [&](Tile end) {
      return !reachable(world, first, end, movement);
    });

    for (std::vector<Tile>& pocket : pockets_among(after, {fellows, ends.end()}, limit)) {
      pockets.push_back(std::move(pocket));
    }
    ends.erase(fellows, ends.end());
  }

  std::sort(pockets.begin(), pockets.end());
  pockets.erase(std::unique(pockets.begin(), pockets.end()), pockets.end());
  return pockets;
}

}  // namespace isotick::path
