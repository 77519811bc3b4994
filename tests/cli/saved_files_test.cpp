// Scenario, map and query files, as editors and systems really save them.

#include <gmock/gmock.h>

#include "support/program.hpp"

namespace isotick::test {
namespace {

struct WayOfSaving {
  std::string start;
  std::string line_end;
  bool ends_last_line = true;

  [[nodiscard]] std::string save(const std::vector<std::string>& lines) const {
    std::string text = start;
    for (const std::string& line : lines) text += line + line_end;
    return ends_last_line ? text : text.substr(0, text.size() - line_end.size());
  }
};

const std::vector<WayOfSaving>& ways_of_saving() {
  static const std::vector<WayOfSaving> ways{{"", "\r\n"},      {"\xEF\xBB\xBF", "\r\n", false},
                                             {"", "\n", false}, {"\n\n", "\n\n"},
                                             {"", " \t\r\n"},   {"\t", "\n\t"}};
  return ways;
}

class SavedFiles : public testing::Test {
 protected:
  void save_all(const WayOfSaving& way) const {
    shell("mkdir -p 'forêt noire'");
    shell.write("forêt noire/clairière.map",
                way.save({"Type octile", "Height\t2", "WIDTH 4", "map", ".~.T", ".@@."}));
    shell.write(
        "forêt noire/été.toml",
        way.save({"ticks = 300  # un été", "[Terrain]", "file = 'clairière.map'", "[[item_kind]]",
                  "name = 'Épée'", "[[item]]", "kind = 'Épée'", "at = [0, 1, 0]", "[[Worker]]",
                  "At\t=\t[0, 0, 0]", "[[order]]", "do = 'Fell'", "at = [3, 0, 0]"}));
    shell.write("trajets.queries", way.save({"0 0 0 2 0 0", "0\t1\t0\t3\t1\t0"}));
    shell.write("trajets.scen", way.save({"version 1", "0\tclairière.map\t4\t2\t0\t1\t1\t0\t2"}));
  }

  [[nodiscard]] Ran run() const { return shell("isotick run 'forêt noire/été.toml' --json"); }

  [[nodiscard]] Ran route(const std::string& queries) const {
    return shell("isotick path 'forêt noire/clairière.map' --json --queries " + queries);
  }

  Shell shell;
};

TEST_F(SavedFiles, GiveWhatCleanOnesDo) {
  save_all({"", "\n"});
  const std::string hash = run().key("hash");

  for (const WayOfSaving& way : ways_of_saving()) {
    SCOPED_TRACE(testing::PrintToString(way.save({"a", "b"})));
    save_all(way);

    const Ran ran = run();
    EXPECT_EQ(ran.key("hash"), hash) << ran.err;
    EXPECT_EQ(ran.key("log"), "1");
    EXPECT_EQ(ran.key(R"(\u00C9p\u00E9e)"), "1");
    EXPECT_THAT(route("trajets.queries").out, testing::HasSubstr(R"("costs":[280,-1])"));
    EXPECT_THAT(route("trajets.scen").out, testing::HasSubstr(R"("costs":[210])"));
  }
}

TEST_F(SavedFiles, SayWhenTheyAreUtf16) {
  for (const char* name : {"forêt noire/clairière.map", "forêt noire/été.toml", "trajets.scen"}) {
    save_all({"", "\n"});
    shell.write(name, {"\xFF\xFE#\0\n\0", 6});

    EXPECT_THAT(run().err + route("trajets.scen").err,
                testing::HasSubstr(std::string{name} + ": the file is saved as UTF-16"));
  }
}

}  // namespace
}  // namespace isotick::test
