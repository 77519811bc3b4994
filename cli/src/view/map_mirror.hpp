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

  /// `[x, y, runs]` for each chunk that changed, and `[x, y]` for each that left the view. `runs`
  /// alternates a count and a cell, whose bytes from the lowest are its style, level and tint.
  [[nodiscard]] Value::List update(const Picture::Map& map, const Look& look);

 private:
  using ChunkKey = std::pair<std::int32_t, std::int32_t>;

  struct Chunk {
    std::vector<std::uint32_t> runs;
    bool stale = true;
    std::uint64_t read_at = 0;
  };

  void cover(const Picture::Map& map, const Look& look, Value::List& changes);
  void mark_stale(const Picture::Map& map);

  std::map<ChunkKey, Chunk> chunks_;
  std::uint64_t revision_ = 0;
  std::uint64_t updates_ = 0;
  bool is_behind_ = false;
};

}  // namespace isotick::cli::view
