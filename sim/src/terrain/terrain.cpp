#include <algorithm>
#include <cstring>
#include <numeric>

#include <isotick/terrain/terrain.hpp>

namespace isotick::terrain {
namespace {

constexpr std::uint32_t terrain_version = 2;
constexpr std::size_t tiles_per_page = 1024;

ByteView tile_bytes(const Grid& grid) {
  return {reinterpret_cast<const std::uint8_t*>(grid.tiles().data()), grid.tiles().size()};
}

Hash hash_size(Size size) {
  const std::array<std::int32_t, 3> sides{little_endian(size.width), little_endian(size.height),
                                          little_endian(size.depth)};
  return hash_bytes({reinterpret_cast<const std::uint8_t*>(sides.data()), sizeof sides});
}

}  // namespace

Terrain::Terrain(const Rules& rules)
    : kind_shape_{&rules.shape_of<TileKind>()}, table_{tile_table(rules)} {
  replace({});
}

std::optional<std::span<const TileChanged>> Terrain::changes_since(std::uint64_t revision) const {
  if (revision < first_revision_ || revision > this->revision()) return std::nullopt;
  return std::span{changes_}.subspan(static_cast<std::size_t>(revision - first_revision_));
}

void Terrain::replace(Grid grid) {
  grid_ = std::move(grid);
  first_revision_ = revision() + 1;
  changes_.clear();

  const std::size_t pages = (size().tiles() + tiles_per_page - 1) / tiles_per_page;
  page_hashes_.assign(pages, Hash{});
  dirty_pages_.resize(pages);
  std::iota(dirty_pages_.begin(), dirty_pages_.end(), 0);
  clean_sum_ = hash_size(size());
}

void Terrain::apply(const TileChanged& change) {
  grid_.set(change.at, change.after);

  const std::size_t page = size().index(change.at) / tiles_per_page;
  if (page_hashes_[page] != Hash{}) {
    clean_sum_ = clean_sum_ - std::exchange(page_hashes_[page], Hash{});
    dirty_pages_.push_back(static_cast<std::uint32_t>(page));
  }

  // Catching up with more would take as long as reading the whole map again.
  const std::size_t changes_kept = std::clamp<std::size_t>(size().columns() / 8, 1 << 10, 1 << 16);
  if (changes_.size() == 2 * changes_kept) {
    changes_.erase(changes_.begin(), changes_.begin() + static_cast<std::ptrdiff_t>(changes_kept));
    first_revision_ += changes_kept;
  }
  changes_.push_back(change);
}

/// Never zero, which marks a dirty page.
Hash Terrain::hash_page(std::size_t page) const {
  const ByteView rest = tile_bytes(grid_).subspan(page * tiles_per_page);
  const Hash tiles = hash_bytes(rest.first(std::min(rest.size(), tiles_per_page)));
  return std::max(rehash(tiles, page), Hash{1});
}

Hash Terrain::hash() const {
  for (const std::uint32_t page : dirty_pages_) {
    page_hashes_[page] = hash_page(page);
    clean_sum_ = clean_sum_ + page_hashes_[page];
  }
  dirty_pages_.clear();
  return clean_sum_;
}

Hash Terrain::full_hash() const {
  Hash sum = hash_size(size());
  for (std::size_t page = 0; page < page_hashes_.size(); ++page) sum = sum + hash_page(page);
  return sum;
}

void Terrain::save(std::string_view name, StateWriter& out) const {
  if (grid_.tiles().empty()) return;

  out.begin({.name = std::string{name},
             .kind = SectionKind::Grid,
             .shape = *kind_shape_,
             .extent = {static_cast<std::uint32_t>(size().width),
                        static_cast<std::uint32_t>(size().height),
                        static_cast<std::uint32_t>(size().depth)},
             .bytes = tile_bytes(grid_)});
}

Result<> Terrain::load(std::string_view name, const SavedState& saved) {
  const Section* section = saved.find(name);
  if (section == nullptr) return {};

  const Result<Size> size =
      checked_size(section->extent[0], section->extent[1], section->extent[2]);
  if (!size) return size.error();

  // A map is too large to copy once more than it must be.
  const bool is_as_saved =
      section->kind == SectionKind::Grid && same_layout(section->shape, *kind_shape_);
  const Result<Bytes> renumbered =
      is_as_saved ? Bytes{} : saved.bytes_as(name, SectionKind::Grid, *kind_shape_);
  if (!renumbered) return renumbered.error();

  const ByteView bytes = is_as_saved ? section->bytes : ByteView{*renumbered};
  if (bytes.size() != size->tiles()) return Error{"the saved tiles do not fill the map's size"};

  Grid grid{*size};
  std::memcpy(grid.tiles().data(), bytes.data(), bytes.size());
  replace(std::move(grid));
  return {};
}

void set_map(World& world, Grid grid) {
  TileKind highest{};
  for (const TileKind kind : grid.tiles()) highest = std::max(highest, kind);
  ISOTICK_ASSERT(static_cast<std::size_t>(highest) < world.rules().kinds<TileKind>().size(),
                 "the map holds a kind of tile that these rules lack");

  world.edit_singleton<Terrain>().replace(std::move(grid));
}

void set_tile(World& world, Tile tile, TileKind kind) {
  Terrain& terrain = world.edit_singleton<Terrain>();
  ISOTICK_ASSERT(terrain.contains(tile), "tile " + to_string(tile) + " is outside the map");
  ISOTICK_ASSERT(static_cast<std::size_t>(kind) < terrain.kind_shape_->enumerators.size(),
                 "these rules have no such kind of tile");

  const TileChanged change{tile, terrain.at(tile), kind};
  if (change.before == change.after) return;

  terrain.apply(change);
  world.emit(change);
}

TileKind Registrar::tile(std::string name, TileTraits traits) {
  ISOTICK_ASSERT(traits.weight >= 1 && traits.weight <= max_weight,
                 "the weight of tile " + name + " must be from 1 to " + std::to_string(max_weight));

  const TileKind kind = rules_.kind<TileKind>(name);
  TileTable& table = rules_.content<TileTable>();
  for (std::size_t other = 0; other < static_cast<std::size_t>(kind); ++other) {
    ISOTICK_ASSERT(
        traits.symbol == 0 || table[static_cast<TileKind>(other)].symbol != traits.symbol,
        "the symbol of tile " + name + " is taken");
  }

  table[kind] = traits;
  rules_.part("tile " + name, static_cast<std::uint64_t>(traits.form) << 8 | traits.weight);
  return kind;
}

Registrar add_to(Rules& rules) {
  Registrar registrar{rules};
  if (!rules.add_area("terrain", terrain_version)) return registrar;

  std::uint8_t kind = 0;
  for (const char* name : {"open", "mud", "stairs", "rock", "wall", "tree", "water"}) {
    registrar.tile(name, TileTable::stock()[TileKind{kind++}]);
  }

  rules.singleton<Terrain>("terrain");
  rules.event<TileChanged>("tile_changed", LogLevel::Debug);
  return registrar;
}

}  // namespace isotick::terrain
