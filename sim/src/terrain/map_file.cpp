#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/terrain/map_file.hpp>

namespace isotick::terrain {
namespace {

/// Room for the largest map, with its line ends.
constexpr std::uint64_t max_map_bytes = max_tiles + (std::uint64_t{32} << 20);

constexpr std::size_t byte_values = 256;
constexpr std::string_view line_blanks = " \t";

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(line_blanks), text.size()));
  return text.substr(0, text.find_last_not_of(line_blanks) + 1);
}

struct MapLine {
  std::string_view text;
  std::size_t index = 0;
};

/// Hands out the lines of a text that are not blank.
class MapLines {
 public:
  explicit MapLines(std::string_view text) : rest_{text} {}

  std::optional<MapLine> next() {
    while (!rest_.empty()) {
      const MapLine line{without_blanks(take_line(rest_)), count_++};
      if (!line.text.empty()) return line;
    }
    return std::nullopt;
  }

  /// Up to `most` further lines.
  std::vector<MapLine> take(std::size_t most) {
    std::vector<MapLine> lines;
    while (lines.size() < most) {
      const std::optional<MapLine> line = next();
      if (!line) break;
      lines.push_back(*line);
    }
    return lines;
  }

  [[nodiscard]] std::size_t last_index() const { return std::max<std::size_t>(count_, 1) - 1; }

 private:
  std::string_view rest_;
  std::size_t count_ = 0;
};

/// Turns the characters of a map into kinds of tile.
class Legend {
 public:
  explicit Legend(const TileTable& table) {
    learn('G', TileKind::Open);
    learn('S', TileKind::Open);
    learn('O', TileKind::Rock);

    for (std::size_t number = 0; number < byte_values; ++number) {
      const auto kind = static_cast<TileKind>(number);
      if (table[kind].symbol != 0) learn(table[kind].symbol, kind);
    }
  }

  Result<> read_row(std::string_view row, std::span<TileKind> tiles) const {
    for (std::size_t x = 0; x < row.size(); ++x) {
      const std::optional<TileKind> kind = kinds_[static_cast<unsigned char>(row[x])];
      if (!kind) return unknown_symbol(row, x);
      if (x < tiles.size()) tiles[x] = *kind;
    }

    if (row.size() == tiles.size()) return {};
    return Error{
        fmt::format("this row has {} tiles, and the map is {} wide", row.size(), tiles.size())};
  }

 private:
  void learn(char symbol, TileKind kind) { kinds_[static_cast<unsigned char>(symbol)] = kind; }

  [[nodiscard]] Error unknown_symbol(std::string_view row, std::size_t x) const {
    std::size_t length = 1;
    while (length < 4 && !is_utf8(row.substr(x, length))) ++length;

    std::string known;
    for (std::size_t symbol = 0; symbol < byte_values; ++symbol) {
      if (kinds_[symbol]) known += {' ', static_cast<char>(symbol)};
    }
    return {fmt::format("{} at x = {} is no tile; the tiles are{}",
                        in_quotes(row.substr(x, length)), x, printable(known))};
  }

  std::array<std::optional<TileKind>, byte_values> kinds_{};
};

/// `rows` holds every row of every level.
Result<Grid> grid_of_rows(Size size, std::span<const MapLine> rows, const TileTable& table,
                          const PlaceInLevel& place) {
  const Legend legend{table};
  const auto width = static_cast<std::size_t>(size.width);
  const auto read_row = [&](std::size_t row, std::span<TileKind> tiles) -> Result<> {
    const Result<> read = legend.read_row(rows[row].text, tiles);
    return read ? read : read.error().at(place(row / size.height, rows[row].index));
  };

  // Before the grid is made, so that a small file cannot claim a large one.
  std::vector<TileKind> spare_row(width);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].text.size() != width) ISOTICK_TRY(read_row(row, spare_row));
  }

  Grid grid{size};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    ISOTICK_TRY(read_row(row, grid.tiles().subspan(row * width, width)));
  }
  return grid;
}

/// The lines of a map file up to `map`.
class MapHeader {
 public:
  Result<> read(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(line_blanks));
    const std::string_view value = without_blanks(line.substr(word.size()));
    const std::string key = lower_case(word);

    if (key == "type") return check_type(value);
    if (key == "width") return read_side(key, value, width_);
    if (key == "height") return read_side(key, value, height_);
    if (key == "depth") return read_side(key, value, depth_);
    if (key == "map") return Error{"the rows must start on the line after \"map\""};

    constexpr std::array<std::string_view, 5> keys{"type", "height", "width", "depth", "map"};
    return Error{unknown_word("map header", word, keys)};
  }

  [[nodiscard]] Result<Size> size() const {
    if (!height_) return Error{"the header lacks a line such as \"height 64\""};
    if (!width_) return Error{"the header lacks a line such as \"width 64\""};
    return checked_size(*width_, *height_, depth_.value_or(1));
  }

 private:
  static Result<> check_type(std::string_view value) {
    constexpr std::array<std::string_view, 1> types{"octile"};
    if (is_same_word(value, types[0])) return {};
    return Error{unknown_word("map type", value, types)};
  }

  static Result<> read_side(const std::string& key, std::string_view value,
                            std::optional<std::int64_t>& side) {
    if (side) return Error{key + " is given twice"};

    const char* const end = value.data() + value.size();
    const auto [stop, failure] = std::from_chars(value.data(), end, side.emplace());
    if (failure == std::errc{} && stop == end) return {};
    return Error{fmt::format("{} must be a whole number from 1 to {}, not {}", key,
                             key == "depth" ? max_depth : max_side, in_quotes(value))};
  }

  std::optional<std::int64_t> width_;
  std::optional<std::int64_t> height_;
  std::optional<std::int64_t> depth_;
};

Result<Size> read_map_header(MapLines& lines) {
  MapHeader header;
  while (const std::optional<MapLine> line = lines.next()) {
    if (is_same_word(line->text, "map")) return header.size();
    ISOTICK_TRY(header.read(line->text));
  }
  return Error{"the file ends before the line \"map\" and the rows of tiles"};
}

Result<std::vector<MapLine>> read_map_rows(MapLines& lines, Size size) {
  const std::size_t expected = size.tiles() / size.width;
  std::vector<MapLine> rows = lines.take(expected + 1);
  if (rows.size() == expected) return rows;

  const std::string header = fmt::format("{} rows that height {} and depth {} call for", expected,
                                         size.height, size.depth);
  if (rows.size() > expected) return Error{"this row is past the " + header};
  return Error{fmt::format("the file ends after {} of the {}", rows.size(), header)};
}

std::string line_of_level(std::size_t level, std::size_t line) {
  return fmt::format("level {}, line {}", level, line + 1);
}

}  // namespace

Result<Grid> read_map(const std::string& path, const TileTable& table) {
  const Result<std::string> text = read_text_file(path, max_map_bytes);
  ISOTICK_TRY(text);
  return parse_map(*text, path, table);
}

Result<Grid> parse_map(std::string_view text, std::string_view name, const TileTable& table) {
  const auto place = [&](std::size_t /*level*/, std::size_t line) {
    return fmt::format("{}:{}", printable(name), line + 1);
  };
  MapLines lines{without_byte_order_mark(text)};

  const Result<Size> size = read_map_header(lines);
  if (!size) return size.error().at(place(0, lines.last_index()));

  const Result<std::vector<MapLine>> rows = read_map_rows(lines, *size);
  if (!rows) return rows.error().at(place(0, lines.last_index()));

  return grid_of_rows(*size, *rows, table, place);
}

Result<Grid> parse_levels(const std::vector<std::string>& levels, const TileTable& table,
                          const PlaceInLevel& place) {
  if (!place) return parse_levels(levels, table, line_of_level);

  constexpr std::size_t too_many_rows = max_side + 1;
  std::vector<MapLine> rows;
  if (!levels.empty()) rows = MapLines{levels.front()}.take(too_many_rows);
  if (rows.empty()) return Error{"a map needs at least one row of tiles"}.at(place(0, 0));

  const Result<Size> size =
      checked_size(std::ssize(rows.front().text), std::ssize(rows), std::ssize(levels));
  if (!size) return size.error().at(place(0, 0));

  for (std::size_t level = 1; level < levels.size(); ++level) {
    const std::vector<MapLine> more = MapLines{levels[level]}.take(too_many_rows);
    if (std::ssize(more) != size->height) {
      return Error{
          fmt::format("level {} has {} rows, and level 0 has {}", level, more.size(), size->height)}
          .at(place(level, 0));
    }
    rows.insert(rows.end(), more.begin(), more.end());
  }
  return grid_of_rows(*size, rows, table, place);
}

std::string to_map_text(const Grid& grid, const TileTable& table) {
  const Size size = grid.size();
  std::string text = fmt::format("type octile\nheight {}\nwidth {}\n", size.height, size.width);
  if (size.depth > 1) text += fmt::format("depth {}\n", size.depth);
  text += "map\n";

  std::int32_t x = 0;
  for (const TileKind kind : grid.tiles()) {
    text += table[kind].symbol != 0 ? table[kind].symbol : '?';
    if (++x % size.width == 0) text += '\n';
  }
  return text;
}

}  // namespace isotick::terrain
