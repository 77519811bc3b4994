#include <gmock/gmock.h>

#include <isotick/terrain/generator.hpp>
#include <isotick/terrain/map_file.hpp>

namespace isotick::terrain {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string map_error(std::string_view text) {
  const Result<Grid> grid = parse_map(text, "bad.map");
  return grid ? "no error" : grid.error().message;
}

TEST(MapFile, ReadsEverySymbol) {
  using enum TileKind;
  const Grid grid = *parse_map("type octile\nheight 2\nwidth 5\nmap\n.GS~X\n@O#TW\n");

  EXPECT_EQ(grid.size(), (Size{5, 2, 1}));
  EXPECT_EQ(std::vector(grid.tiles().begin(), grid.tiles().end()),
            (std::vector{Open, Open, Open, Mud, Stairs, Rock, Rock, Wall, Tree, Water}));
}

TEST(MapFile, LevelsComeBottomFirst) {
  const Grid grid = *parse_map("type octile\nheight 2\nwidth 2\ndepth 2\nmap\n@@\n@.\n.T\n..\n");

  EXPECT_EQ(grid.at({0, 1, 0}), TileKind::Rock);
  EXPECT_EQ(grid.at({1, 0, 1}), TileKind::Tree);
  EXPECT_EQ(grid, *parse_levels({"@@\n@.", "\n  .T\n  ..\n  "}));
}

TEST(MapFile, ReadsTheSameHoweverItWasSaved) {
  const Grid expected = *parse_levels({".T\n@."});

  for (const char* text :
       {"\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 2\r\nmap\r\n.T\r\n@.\r\n\r\n",
        "type octile\rheight 2\rwidth 2\rmap\r.T\r@.",
        "Type OCTILE\nWIDTH\t2 \n\nHeight  2\nDepth 1\nMap\n.T \n\n@.\t\n"}) {
    EXPECT_EQ(*parse_map(text), expected) << text;
  }
}

TEST(MapFile, WrittenTextReadsBack) {
  const Grid grid = generate({40, 30, 12}, 1);
  EXPECT_EQ(*parse_map(to_map_text(grid)), grid);
}

TEST(MapFile, KnowsAGamesOwnSymbols) {
  constexpr auto road = TileKind{7};
  TileTable table;
  table[road].symbol = '=';

  EXPECT_EQ(parse_levels({".="}, table)->at({1, 0, 0}), road);
}

TEST(MapFile, HeaderErrorsNameTheLineAndTheCause) {
  EXPECT_EQ(map_error("type octile\r\nhieght 2\r\n"),
            "bad.map:2: map header \"hieght\" is unknown; did you mean \"height\"?");
  EXPECT_THAT(map_error("type octal\n"), HasSubstr("\"octile\""));
  EXPECT_THAT(map_error("width 2\nwidth 3\n"), StartsWith("bad.map:2: width is given twice"));
  EXPECT_THAT(map_error("width 2.5\n"), StartsWith("bad.map:1: width must be a whole number"));
  EXPECT_THAT(map_error("width 2\nmap\n..\n"), StartsWith("bad.map:2: the header lacks"));
  EXPECT_THAT(map_error(""), StartsWith("bad.map:1: the file ends before"));
  EXPECT_THAT(map_error("width 99999\nheight 1\nmap\n"), HasSubstr(std::to_string(max_side)));
  EXPECT_THAT(map_error("width -1\nheight 1\nmap\n"), StartsWith("bad.map:3: "));
}

TEST(MapFile, RowErrorsNameTheLineAndTheCause) {
  const std::string header = "height 2\nwidth 3\nmap\n";

  EXPECT_EQ(map_error(header + "...\n..\n"),
            "bad.map:5: this row has 2 tiles, and the map is 3 wide");
  EXPECT_THAT(map_error(header + "....\n...\n"), StartsWith("bad.map:4: this row has 4 tiles"));
  EXPECT_THAT(map_error(header + "...\n.\xc3\xa9.\n"),
              StartsWith("bad.map:5: \"\xc3\xa9\" at x = 1 is no tile"));
  EXPECT_THAT(map_error(header + "...\n"), HasSubstr("ends after 1 of the 2 rows"));
  EXPECT_THAT(map_error(header + "...\n...\n...\n"), StartsWith("bad.map:6: this row is past"));
  EXPECT_THAT(read_map("no-such.map").error().message, HasSubstr("no-such.map"));
}

TEST(MapFile, LevelsMustAgreeInSize) {
  EXPECT_THAT(parse_levels({"..\n..", ".."}).error().message, HasSubstr("level 1 has 1 rows"));
  EXPECT_THAT(parse_levels({"..", "\n..."}).error().message, StartsWith("level 1, line 2: "));
  EXPECT_THAT(parse_levels({}).error().message, HasSubstr("at least one row"));
}

}  // namespace
}  // namespace isotick::terrain
