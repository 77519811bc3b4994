#include "view/map_mirror.hpp"

#include <algorithm>
#include <utility>

#include "view/values.hpp"

namespace isotick::cli::view {
namespace {

std::uint32_t read_cell(const Picture::Map& map, std::int32_t x, std::int32_t y) {
  if (x >= map.size.x || y >= map.size.y) return 0;

  const Picture::Cell cell = map.cell(x, y);
  return static_cast<std::uint32_t>(cell.style | cell.level << 8 | cell.tint << 16);
}

std::vector<std::uint32_t> read_chunk(const Picture::Map& map, std::int32_t left,
                                      std::int32_t top) {
  std::vector<std::uint32_t> cells;
  for (std::int32_t y = top; y < top + MapMirror::chunk_side; ++y) {
    for (std::int32_t x = left; x < left + MapMirror::chunk_side; ++x) {
      cells.push_back(read_cell(map, x, y));
    }
  }
  return cells;
}

std::int32_t place_in_chunk(std::int32_t x, std::int32_t y) {
  return y % MapMirror::chunk_side * MapMirror::chunk_side + x % MapMirror::chunk_side;
}

Value as_runs(const std::vector<std::uint32_t>& cells) {
  std::vector<std::uint32_t> runs;
  for (const std::uint32_t cell : cells) {
    if (runs.empty() || runs.back() != cell) runs.insert(runs.end(), {0, cell});
    ++runs[runs.size() - 2];
  }
  return list_of(runs);
}

}  // namespace

MapMirror::Changes MapMirror::update(const Picture::Map& map, const Look& look) {
  Changes changes;
  cover(map, look, changes.chunks);
  follow_edits(map, changes.cells);

  // Those that have waited longest go first, so that a busy corner starves no other.
  std::vector<std::pair<std::uint64_t, std::size_t>> due;
  for (std::size_t index = 0; index < chunks_.size(); ++index) {
    if (chunks_[index].stale) due.emplace_back(chunks_[index].read_at, index);
  }
  std::sort(due.begin(), due.end());
  is_behind_ = due.size() > max_chunks_per_update;
  if (is_behind_) due.resize(max_chunks_per_update);

  ++updates_;
  for (const auto& [read_at, index] : due) {
    Chunk& chunk = chunks_[index];
    std::vector<std::uint32_t> cells = read_chunk(map, chunk.x * chunk_side, chunk.y * chunk_side);
    if (cells != chunk.cells) {
      changes.chunks.push_back({Value::List{shown(chunk.x), shown(chunk.y), as_runs(cells)}});
    }
    chunk = {chunk.x, chunk.y, std::move(cells), false, updates_};
  }
  return changes;
}

std::optional<std::uint8_t> MapMirror::level_at(std::int32_t x, std::int32_t y) const {
  const std::optional<std::size_t> index = window_.index_of(x / chunk_side, y / chunk_side);
  if (!index || chunks_[*index].cells.empty()) return std::nullopt;
  return static_cast<std::uint8_t>(chunks_[*index].cells[place_in_chunk(x, y)] >> 8);
}

std::optional<std::size_t> MapMirror::Window::index_of(std::int32_t x, std::int32_t y) const {
  if (x < left || x > right || y < top || y > bottom) return std::nullopt;
  return (y - top) * (right - left + 1) + x - left;
}

void MapMirror::cover(const Picture::Map& map, const Look& look, Value::List& changes) {
  const auto chunk_of = [](std::int32_t tile, std::int32_t side) {
    return std::max(std::min(tile, side - 1), 0) / chunk_side;
  };
  const Window window{chunk_of(look.least.x, map.size.x), chunk_of(look.least.y, map.size.y),
                      chunk_of(look.most.x, map.size.x), chunk_of(look.most.y, map.size.y)};
  if (window == window_) return;

  std::vector<Chunk> chunks;
  for (std::int32_t y = window.top; y <= window.bottom; ++y) {
    for (std::int32_t x = window.left; x <= window.right; ++x) chunks.push_back({x, y});
  }

  for (Chunk& chunk : chunks_) {
    if (const std::optional<std::size_t> index = window.index_of(chunk.x, chunk.y)) {
      chunks[*index] = std::move(chunk);
    } else {
      changes.push_back({Value::List{shown(chunk.x), shown(chunk.y)}});
    }
  }
  window_ = window;
  chunks_ = std::move(chunks);
}

void MapMirror::follow_edits(const Picture::Map& map, Value::List& cells) {
  // An edit anywhere can part or join regions, and so change a tint far away.
  const bool is_all_stale = revision_ == 0 || !map.changed || (map.tinted && !map.changed->empty());
  revision_ = map.revision;

  if (is_all_stale) {
    for (Chunk& chunk : chunks_) chunk.stale = true;
    return;
  }
  for (const MapPoint point : *map.changed) {
    const auto index = window_.index_of(point.x / chunk_side, point.y / chunk_side);
    if (point.x < 0 || point.y < 0 || !index || chunks_[*index].stale) continue;

    const std::uint32_t cell = read_cell(map, point.x, point.y);
    if (std::exchange(chunks_[*index].cells[place_in_chunk(point.x, point.y)], cell) != cell) {
      cells.insert(cells.end(), {shown(point.x), shown(point.y), shown(cell)});
    }
  }
}

}  // namespace isotick::cli::view
