// The viewer's targets need a browser, so tests/browser/speed.js measures them, and this reports.

#include <cstdlib>
#include <sstream>

#include "bench/comparison.hpp"
#include "support/scratch_folder.hpp"

namespace isotick::bench {
namespace {

void viewer_in_chromium(benchmark::State& state) {
  const toy::ScratchFolder folder;
  const std::string command = "ISOTICK_PROGRAMS='" ISOTICK_PROGRAMS "' node '" ISOTICK_SOURCE_DIR
                              "/tests/browser/speed.js' >'" +
                              folder.path("lines") + "'";

  while (state.KeepRunning()) {
    if (std::system(command.c_str()) != 0) {
      return state.SkipWithError("speed.js failed; ./dev bench installs what it needs");
    }
  }

  std::istringstream lines{folder.read("lines")};
  double few_ms = 0;
  double many_ms = 0;
  double frame_rate = 0;
  double slowdown = 0;

  for (std::string view; lines >> few_ms >> many_ms >> frame_rate >> slowdown >> std::ws &&
                         std::getline(lines, view);) {
    state.counters[view + ": ms a frame"] = many_ms;
    state.counters[view + ": frames a second"] = frame_rate;

    report({"a frame of 10,000 workers in the viewer, " + view, "100 workers in the same view",
            many_ms / few_ms, "times as long", at_most(2)});
    report({"10,000 workers with the viewer open, " + view, "with no tab open", slowdown,
            "percent slower", at_most(10)});
  }
}
BENCHMARK(viewer_in_chromium)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace isotick::bench
