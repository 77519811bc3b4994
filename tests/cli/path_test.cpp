#include <gmock/gmock.h>

#include "support/program.hpp"

namespace isotick::test {
namespace {

class PathCommand : public testing::Test {
 protected:
  PathCommand() { shell.write("lane.map", "type octile\nheight 1\nwidth 4\nmap\n.~@.\n"); }

  Shell shell;
};

TEST_F(PathCommand, GivesCostsAndRoutes) {
  shell.write("trips", "0 0 0 1 0 0\n0 0 0 3 0 0\n");
  const Ran ran = shell("isotick path lane.map --queries trips --routes --json");

  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_THAT(ran.out, testing::HasSubstr(R"("costs":[140,-1],"routes":[[[0,0,0],[1,0,0]],[]])"));
  EXPECT_NE(ran.key("build_seconds"), "");
  EXPECT_NE(ran.key("query_seconds"), "");
}

TEST_F(PathCommand, RefusesABadQueryBeforeAnsweringAny) {
  shell.write("trips", "0 0 0 1 0 0\n0 0 0 one 0 0\n");
  const Ran ran = shell("isotick path lane.map --queries trips");

  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_EQ(ran.out, "");
  EXPECT_THAT(ran.err, testing::HasSubstr("trips:2:"));
}

}  // namespace
}  // namespace isotick::test
