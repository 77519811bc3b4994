#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <isotick/core/picture.hpp>
#include <isotick/core/value.hpp>

namespace isotick::cli::view {

/// The chunks of the map that a tab holds, so that it is sent only those that differ.
class MapMirror {
 public:
  static constexpr std::int32_t chunk_side = 32;
  static constexpr std::size_t max_chunks_per_update = 256;

  /// For `Look::map_revision`.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Whether the last update left chunks for the next.
  [[nodiscard]] bool is_behind() const { return is_behind_; }

  /// Has every chunk looked at again.
  void doubt() { revision_ = 0; }

  /// A cell is one number, whose bytes from the lowest are its style, level and tint.
  struct Changes {
    /// `[x, y, runs]` for a chunk, where `runs` alternates a count and a cell, or `[x, y]` for one
    /// that left the view.
    Value::List chunks;

    Value::List cells;  ///< x, y and the cell, for each lone edit.
  };

  [[nodiscard]] Changes update(const Picture::Map& map, const Look& look);

 private:
  using ChunkKey = std::pair<std::int32_t, std::int32_t>;

  struct Chunk {
    std::vector<std::uint32_t> cells;
    bool stale = true;
    std::uint64_t read_at = 0;
  };

  void cover(const Picture::Map& map, const Look& look, Value::List& changes);
  void follow_edits(const Picture::Map& map, Value::List& cells);

  std::map<ChunkKey, Chunk> chunks_;
  std::uint64_t revision_ = 0;
  std::uint64_t updates_ = 0;
  bool is_behind_ = false;
};

}  // namespace isotick::cli::view
