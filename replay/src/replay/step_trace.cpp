#include "replay/step_trace.hpp"

#include <algorithm>

#include "replay/state_walk.hpp"

namespace isotick::replay {
namespace {

// Whether the path `inner` is `outer`, or leads on from it.
bool lies_within(std::string_view inner, std::string_view outer) {
  // A list whose length changed is reported by that, and not by every element.
  if (outer == "length") outer = {};
  if (outer.ends_with(".length")) outer.remove_suffix(std::string_view{".length"}.size());

  if (!inner.starts_with(outer)) return false;
  return outer.empty() || inner.size() == outer.size() || inner[outer.size()] == '.' ||
         inner[outer.size()] == '[';
}

bool touches(const Difference& write, const Difference& difference) {
  return write.entity == difference.entity && write.component == difference.component &&
         (lies_within(write.field, difference.field) || lies_within(difference.field, write.field));
}

}  // namespace

StepTrace trace_step(Replica& replica, const Frame& frame) {
  StepTrace trace;
  Simulation& simulation = replica.simulation();
  Bytes before = simulation.save();

  trace.is_offered = simulation.watch_systems([&](std::string_view system) {
    if (trace.unmarked_writer.empty() && !replica.audit()) trace.unmarked_writer = system;

    // A state that does not read back halfway through a step only leaves its writer unnamed.
    Bytes after = simulation.save();
    DifferenceSink sink{.most_listed = SIZE_MAX};
    static_cast<void>(walk_differences(before, after, Compare::AllFields, sink));
    for (Difference& write : sink.diff.listed) {
      write.systems.emplace_back(system);
      trace.writes.push_back(std::move(write));
    }
    before = std::move(after);
  });

  replica.apply_unchecked(frame);
  simulation.watch_systems({});
  return trace;
}

void name_writers(StateDiff& diff, const StepTrace& trace) {
  for (Difference& difference : diff.listed) {
    std::vector<std::string>& systems = difference.systems;
    for (const Difference& write : trace.writes) {
      const std::string& system = write.systems.front();
      if (!touches(write, difference)) continue;
      if (std::find(systems.begin(), systems.end(), system) == systems.end())
        systems.push_back(system);
    }
  }
}

}  // namespace isotick::replay
