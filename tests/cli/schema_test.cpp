#include <gmock/gmock.h>

#include <isotick/replay/replay.hpp>

#include "support/program.hpp"

namespace isotick::test {
namespace {

TEST(SchemaCommand, PrintsTheSchemaThatIsCheckedIn) {
  const Ran ran = Shell{}("isotick schema | diff - '" ISOTICK_SOURCE_DIR "/schema/colony.fbs'");
  EXPECT_EQ(ran.exit_code, 0) << "run: isotick schema > schema/colony.fbs\n" << ran.out;
}

TEST(SchemaCommand, LetsFlatcDecodeARecordedCommand) {
  const Shell shell;
  shell.write("a.toml", "terrain.levels = ['..T']\norder = [{ do = 'fell', at = [2, 0, 0] }]");
  shell("isotick run a.toml --ticks 1 --record a.replay && isotick schema > colony.fbs");

  const std::string file = shell.read("a.replay");
  const auto recorded = *replay::Replay::open(replay::memory_storage({file.begin(), file.end()}));
  const replay::Frame frame = *recorded.frames(recorded.stretches().front(), 0).next();
  shell.write("order.bin",
              std::string{text_of(std::get<Order>(frame.commands.at(0).action).payload)});

  const Ran ran = shell(ISOTICK_FLATC
                        " --json --defaults-json --raw-binary --root-type colony.Fell colony.fbs"
                        " -- order.bin && tr -d ' \n' < order.json");
  EXPECT_EQ(ran.out, "{at:{x:2,y:0,z:0},priority:0}") << ran.err;
}

}  // namespace
}  // namespace isotick::test
