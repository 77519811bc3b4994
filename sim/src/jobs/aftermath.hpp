#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "jobs/sites.hpp"
#include "jobs/tile_numbers.hpp"

namespace isotick::jobs {

/// How one edit would divide the region around it. The cost is that of walking the parts that are
/// cut off, or the way round where none is.
class Aftermath {
 public:
  /// A set of tiles that could no longer reach the rest.
  struct Part {
    std::vector<Tile> tiles;
    bool is_pocket = false;
  };

  Aftermath(const World& world, Tile site, terrain::TileKind becomes);

  [[nodiscard]] const terrain::Ground& ground() const { return after_; }

  /// Whether the edit takes away no move, no footing, and no air that a site may be worked through.
  [[nodiscard]] bool is_harmless() const;

  /// Every part but the rest, which is never a pocket and is not walked to its end.
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }

  /// The tiles that could no longer be stood on.
  [[nodiscard]] const std::vector<Tile>& lost() const { return lost_; }

  /// A tile beside the site, in the rest.
  [[nodiscard]] std::optional<Tile> refuge() const { return refuge_; }

  /// Counts into `parts`. Nothing for a tile of the rest, or of another region.
  [[nodiscard]] std::optional<std::size_t> part_of(Tile tile) const;

  /// Whether a worker on this tile would end up in a pocket, or fall to where it cannot come back.
  [[nodiscard]] bool strands(Tile tile) const;

 private:
  void find_seeds();
  void divide();

  terrain::Ground before_;
  terrain::Ground after_;
  Tile site_;
  std::size_t pocket_tiles_;

  std::vector<Tile> seeds_;  ///< The ends, still standable, of the moves that are taken away.
  std::vector<Tile> lost_;
  std::vector<Part> parts_;
  TileNumbers part_by_tile_;
  std::optional<Tile> refuge_;
};

}  // namespace isotick::jobs
