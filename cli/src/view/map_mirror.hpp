#pragma once

#include <cstdint>
#include <optional>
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

  /// Of the cell that the tab holds there, if it holds one.
  [[nodiscard]] std::optional<std::uint8_t> level_at(std::int32_t x, std::int32_t y) const;

 private:
  struct Chunk {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::vector<std::uint32_t> cells;  ///< None until it is first read.
    bool stale = true;
    std::uint64_t read_at = 0;
  };

  /// In chunks, with both ends included.
  struct Window {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t right = -1;
    std::int32_t bottom = -1;

    /// Of the chunk there, counted row by row.
    [[nodiscard]] std::optional<std::size_t> index_of(std::int32_t x, std::int32_t y) const;
    bool operator==(const Window&) const = default;
  };

  void cover(const Picture::Map& map, const Look& look, Value::List& changes);
  void follow_edits(const Picture::Map& map, Value::List& cells);

  Window window_;
  std::vector<Chunk> chunks_;
  std::uint64_t revision_ = 0;
  std::uint64_t updates_ = 0;
  bool is_behind_ = false;
};

}  // namespace isotick::cli::view
