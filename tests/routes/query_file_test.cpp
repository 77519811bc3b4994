#include "query_file.hpp"

#include <gmock/gmock.h>

namespace isotick::cli {
namespace {

using testing::ElementsAre;

Result<std::vector<RouteQuery>> parsed(std::string_view text) {
  return parse_queries(text, "trips", {10, 10, 2});
}

TEST(QueryFiles, ReadAsPeopleSaveThem) {
  for (const char* text :
       {"1 2 0 3 4 1\n5 6 0 7 8 0 99 more\n",
        "\r\n1\t2 0  3 4 1 \r\n\r\n# a note\r\n5 6 0 7 8 0 99",
        "1,2,0,3,4,1\r5; 6; 0; 7; 8; 0; 99\r",
        "\"1\",\"2\",\"0\",\"3\",\"4\",\"1\",,\n,,,\n5.0, 6, 0, 7.00e+00, 8, 0, 99"}) {
    EXPECT_THAT(*parsed(text), ElementsAre(RouteQuery{{1, 2, 0}, {3, 4, 1}, ""},
                                           RouteQuery{{5, 6, 0}, {7, 8, 0}, "99"}));
  }
}

TEST(QueryFiles, ReadScenariosWhateverTheirMapIsCalled) {
  EXPECT_THAT(*parsed("Version 1.0\n0\tmy maps/a.map\t10\t10\t1\t2\t3\t4\t2.83\n\n"),
              ElementsAre(RouteQuery{{1, 2, 0}, {3, 4, 0}, "2.83"}));
}

TEST(QueryFiles, ReadScenariosThatASpreadsheetHasBeenAt) {
  for (const char* row : {"0;a.map;10;10;1;2;3;4;2,83", "0\ta.map\t64\t64\t1\t2\t3\t4\t2,83",
                          "0\ta.map\t10\t10\t1\t2\t3\t4\t2,83\t7\t7"}) {
    EXPECT_THAT(*parsed(std::string{"version 1\n"} + row),
                ElementsAre(RouteQuery{{1, 2, 0}, {3, 4, 0}, "2,83"}));
  }
}

TEST(QueryFiles, NameTheLineAndTheCause) {
  EXPECT_EQ(parsed("\r\n1 2 3 4").error().message, "trips:2: found 4 columns; write x y z x y z");
  EXPECT_EQ(parsed("1 2 0 3 4.5 0").error().message,
            "trips:1: \"4.5\" is not a coordinate; write a whole number within the map");
  for (const char* row : {"1,,0,1,1,0,1", "#N/A,1,0,1,1,0", "1.000;1;0;1;1;0"}) {
    EXPECT_THAT(parsed(row).error().message, testing::HasSubstr("is not a coordinate")) << row;
  }
  EXPECT_EQ(parsed("1 2 0 3 4 2").error().message,
            "trips:1: [3, 4, 2] is outside the map, which is 10 x 10 x 2");
}

}  // namespace
}  // namespace isotick::cli
