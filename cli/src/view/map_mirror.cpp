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
  std::vector<std::pair<std::uint64_t, ChunkKey>> due;
  for (const auto& [key, chunk] : chunks_) {
    if (chunk.stale) due.emplace_back(chunk.read_at, key);
  }
  std::sort(due.begin(), due.end());
  is_behind_ = due.size() > max_chunks_per_update;
  if (is_behind_) due.resize(max_chunks_per_update);

  ++updates_;
  for (const auto& [read_at, key] : due) {
    Chunk fresh{read_chunk(map, key.first * chunk_side, key.second * chunk_side), false, updates_};
    if (fresh.cells != chunks_[key].cells) {
      changes.chunks.push_back(
          {Value::List{shown(key.first), shown(key.second), as_runs(fresh.cells)}});
    }
    chunks_[key] = std::move(fresh);
  }
  return changes;
}

void MapMirror::cover(const Picture::Map& map, const Look& look, Value::List& changes) {
  const auto chunk_of = [](std::int32_t tile, std::int32_t side) {
    return std::max(std::min(tile, side - 1), 0) / chunk_side;
  };
  const std::int32_t left = chunk_of(look.least.x, map.size.x);
  const std::int32_t right = chunk_of(look.most.x, map.size.x);
  const std::int32_t top = chunk_of(look.least.y, map.size.y);
  const std::int32_t bottom = chunk_of(look.most.y, map.size.y);

  std::erase_if(chunks_, [&](const auto& entry) {
    const auto [x, y] = entry.first;
    const bool is_out = x < left || x > right || y < top || y > bottom;
    if (is_out) changes.push_back({Value::List{shown(x), shown(y)}});
    return is_out;
  });

  for (std::int32_t y = top; y <= bottom; ++y) {
    for (std::int32_t x = left; x <= right; ++x) chunks_.try_emplace({x, y});
  }
}

void MapMirror::follow_edits(const Picture::Map& map, Value::List& cells) {
  // An edit anywhere can part or join regions, and so change a tint far away.
  const bool is_all_stale = revision_ == 0 || !map.changed || (map.tinted && !map.changed->empty());
  revision_ = map.revision;

  if (is_all_stale) {
    for (auto& [key, chunk] : chunks_) chunk.stale = true;
    return;
  }
  for (const MapPoint point : *map.changed) {
    const auto found = chunks_.find({point.x / chunk_side, point.y / chunk_side});
    if (point.x < 0 || point.y < 0 || found == chunks_.end() || found->second.stale) continue;

    const std::uint32_t cell = read_cell(map, point.x, point.y);
    const std::int32_t index = point.y % chunk_side * chunk_side + point.x % chunk_side;
    if (std::exchange(found->second.cells[index], cell) != cell) {
      cells.insert(cells.end(), {shown(point.x), shown(point.y), shown(cell)});
    }
  }
}

}  // namespace isotick::cli::view
