#include "jobs/searches.hpp"

namespace isotick::jobs {
namespace {

bool has_allowance(const World& world, const Searches& searches) {
  return world.singleton<JobTally>().*searches.spent < searches.allowance;
}

void charge(World& world, const Searches& searches, const Pick& pick) {
  world.edit_singleton<JobTally>().*searches.spent += pick.charge;
  path::count_searches(world);
}

/// Empty where each seeker has to search for itself.
std::vector<Pick> search_side_by_side(const World& world, const Index& index,
                                      const Searches& searches,
                                      const std::vector<Entity>& seekers) {
  if (!searches.is_thread_safe || seekers.size() < 2) return {};

  path::prepare(world, settings_of(world).movement_class);
  std::vector<Pick> picks(seekers.size());
  world.parallel_for(seekers.size(), [&](std::size_t number) {
    picks[number] = searches.search(world, index, seekers[number]);
  });
  return picks;
}

}  // namespace

bool run_searches(World& world, const Searches& searches) {
  bool has_run = false;

  // A batch runs before it is charged, so it is sized by what the last search cost.
  std::uint32_t likely_charge = far_charge;

  for (bool is_moving = true; is_moving && has_allowance(world, searches);) {
    const Index& index = settled_index(world);
    std::vector<Entity> seekers = searches.next(world, index);
    const std::uint32_t left = searches.allowance - world.singleton<JobTally>().*searches.spent;
    seekers.resize(std::min<std::size_t>(seekers.size(), std::max(left / likely_charge, 1U)));

    const std::vector<Pick> picks = search_side_by_side(world, index, searches, seekers);
    is_moving = false;

    for (std::size_t number = 0; number < seekers.size(); ++number) {
      const Entity seeker = seekers[number];
      if (!has_allowance(world, searches)) break;
      if (!searches.is_seeking(world, settled_index(world), seeker)) continue;

      const bool holds =
          !picks.empty() && searches.is_to_be_had(world, index, seeker, picks[number]);
      const Pick pick = holds ? picks[number] : searches.search(world, index, seeker);
      charge(world, searches, pick);
      likely_charge = pick.charge;
      searches.take(world, seeker, pick);
      is_moving = true;
    }
    has_run |= is_moving;
  }
  return has_run;
}

}  // namespace isotick::jobs
