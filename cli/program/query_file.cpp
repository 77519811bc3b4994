#include "query_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <span>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

namespace isotick::cli {
namespace {

constexpr std::uint64_t max_query_file_bytes = std::uint64_t{256} << 20;

using Columns = std::span<const std::string_view>;

/// Splits at blanks, quotes and the `separators`. Two separators have an empty column between them.
void split_columns(std::string_view line, std::string_view separators,
                   std::vector<std::string_view>& columns) {
  constexpr std::size_t most_columns = 64;
  const auto is_separator = [separators](char letter) {
    return std::find(separators.begin(), separators.end(), letter) != separators.end();
  };
  const auto is_gap = [&](char letter) {
    return letter == ' ' || letter == '\t' || letter == '"' || is_separator(letter);
  };

  columns.clear();
  for (bool is_column_due = true; !line.empty() && columns.size() < most_columns;) {
    const auto length =
        static_cast<std::size_t>(std::find_if(line.begin(), line.end(), is_gap) - line.begin());
    const bool separates = is_separator(line.front());

    if (length > 0 || (separates && is_column_due)) columns.push_back(line.substr(0, length));
    if (length > 0 || separates) is_column_due = separates;
    line.remove_prefix(std::max<std::size_t>(length, 1));
  }
  while (!columns.empty() && columns.back().empty()) columns.pop_back();
}

/// A spreadsheet that puts tabs or semicolons between columns may write a length as 2,83.
std::string_view separators_of(std::string_view line, bool is_scenario) {
  return is_scenario && line.find_first_of("\t;") != std::string_view::npos ? ";" : ",;";
}

/// A scenario's columns from its first x. The name of its map may hold spaces, and notes may
/// follow.
Columns after_map_size(Columns columns, terrain::Size size) {
  const std::string width = std::to_string(size.width);
  const std::string height = std::to_string(size.height);

  for (Columns rest = columns.subspan(2); rest.size() >= 7; rest = rest.subspan(1)) {
    if (rest[0] == width && rest[1] == height) return rest.subspan(2);
  }
  return columns.last(5);
}

/// Not a cell whose formula failed, or the answers would shift by a row.
bool starts_comment(std::string_view column) {
  constexpr std::array<std::string_view, 7> failures{"#N/A",   "#REF!", "#VALUE!", "#DIV/0!",
                                                     "#NAME?", "#NUM!", "#NULL!"};
  return column.starts_with('#') &&
         std::find(failures.begin(), failures.end(), column) == failures.end();
}

/// Also as scripts write one, such as 12.0 or 1.2e+01. Not as 1.000, which may be a thousand.
std::optional<std::int32_t> coordinate_in(std::string_view column) {
  std::int32_t whole = 0;
  const char* end = column.data() + column.size();
  const std::from_chars_result read = std::from_chars(column.data(), end, whole);
  if (read.ec == std::errc{} && read.ptr == end) return whole;

  const Result<Fixed> number = parse_fixed(column);
  if (!number || number->fraction() != 0 || column.ends_with(".000")) return std::nullopt;
  return static_cast<std::int32_t>(number->floor());
}

/// From `x y` or `x y z`.
Result<terrain::Tile> tile_in_columns(Columns columns, terrain::Size size) {
  std::array<std::int32_t, 3> numbers{};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::optional<std::int32_t> number = coordinate_in(columns[i]);
    if (!number) {
      return Error{fmt::format("{} is not a coordinate; write a whole number within the map",
                               in_quotes(columns[i]))};
    }
    numbers[i] = *number;
  }

  const terrain::Tile tile{numbers[0], numbers[1], numbers[2]};
  if (size.contains(tile)) return tile;
  return Error{fmt::format("{} is outside the map, which is {} x {} x {}", to_string(tile),
                           size.width, size.height, size.depth)};
}

Result<RouteQuery> query_in_columns(Columns columns, bool is_scenario, terrain::Size size) {
  const std::size_t needed = is_scenario ? 9 : 6;
  if (columns.size() < needed) {
    return Error{
        fmt::format("found {} columns; write {}", columns.size(),
                    is_scenario ? "bucket map width height x y x y length" : "x y z x y z")};
  }

  if (is_scenario) columns = after_map_size(columns, size);
  const std::size_t axes = is_scenario ? 2 : 3;

  const Result<terrain::Tile> from = tile_in_columns(columns.first(axes), size);
  ISOTICK_TRY(from);
  const Result<terrain::Tile> to = tile_in_columns(columns.subspan(axes, axes), size);
  ISOTICK_TRY(to);
  return RouteQuery{*from, *to, std::string{columns.size() > 2 * axes ? columns[2 * axes] : ""}};
}

}  // namespace

Result<std::vector<RouteQuery>> parse_queries(std::string_view text, std::string_view name,
                                              terrain::Size map_size) {
  std::vector<RouteQuery> queries;
  std::vector<std::string_view> columns;
  bool is_scenario = lower_case(name).ends_with(".scen");

  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::string_view row = take_line(text);
    split_columns(row, separators_of(row, is_scenario), columns);

    if (columns.empty() || starts_comment(columns[0])) continue;
    if (queries.empty() && is_same_word(columns[0], "version")) {
      is_scenario = true;
      continue;
    }

    Result<RouteQuery> query = query_in_columns(columns, is_scenario, map_size);
    if (!query) return query.error().at(fmt::format("{}:{}", printable(name), line));
    queries.push_back(*std::move(query));
  }
  return queries;
}

Result<std::vector<RouteQuery>> read_queries(const std::string& path, terrain::Size map_size) {
  const Result<std::string> text = read_text_file(path, max_query_file_bytes);
  ISOTICK_TRY(text);
  return parse_queries(*text, path, map_size);
}

}  // namespace isotick::cli
