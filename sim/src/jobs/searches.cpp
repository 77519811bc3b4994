#include "jobs/searches.hpp"

namespace isotick::jobs {
namespace {

/// A batch runs before it is charged. So it is sized by what the last few cost for each pick that
/// held, and where that was little it looks only this far.
constexpr Cost short_search = 64 * terrain::straight_cost;
constexpr std::uint32_t short_charge = 8;

bool has_allowance(const World& world, const Searches& searches) {
  return world.singleton<JobTally>().*searches.spent < searches.allowance;
}

void charge(World& world, const Searches& searches, const Pick& pick) {
  world.edit_singleton<JobTally>().*searches.spent += pick.charge;
  path::count_searches(world);
}

/// Empty where each seeker has to search for itself.
std::vector<Pick> search_side_by_side(const World& world, const Index& index,
                                      const Searches& searches, const std::vector<Entity>& seekers,
                                      Cost cutoff) {
  if (!searches.is_thread_safe || seekers.size() < 2) return {};

  path::prepare(world, settings_of(world).movement_class);
  std::vector<Pick> picks(seekers.size());
  world.parallel_for(seekers.size(), [&](std::size_t number) {
    picks[number] = searches.search(world, index, seekers[number], cutoff);
  });
  return picks;
}

}  // namespace

bool run_searches(World& world, const Searches& searches) {
  bool has_run = false;

  for (bool is_moving = true; is_moving && has_allowance(world, searches);) {
    const Index& index = settled_index(world);
    std::vector<Entity> seekers = searches.next(world, index);

    const JobTally before = world.singleton<JobTally>();
    const std::uint32_t usual_charge = std::max(before.usual_charge, 1U);
    const std::uint32_t left = searches.allowance - before.*searches.spent;
    seekers.resize(std::min<std::size_t>(seekers.size(), std::max(left / usual_charge, 1U)));

    const Cost cutoff = usual_charge <= short_charge ? short_search : path::no_cutoff;
    const std::vector<Pick> picks = search_side_by_side(world, index, searches, seekers, cutoff);

    std::uint32_t taken = 0;
    std::uint32_t searched_again = 0;
    for (std::size_t number = 0; number < seekers.size(); ++number) {
      const Entity seeker = seekers[number];
      if (!has_allowance(world, searches)) break;
      if (!searches.is_seeking(world, settled_index(world), seeker)) continue;

      const bool holds = !picks.empty() && picks[number].entity &&
                         searches.is_to_be_had(world, index, seeker, picks[number]);
      const Pick pick =
          holds ? picks[number] : searches.search(world, index, seeker, path::no_cutoff);
      charge(world, searches, pick);
      searches.take(world, seeker, pick);
      ++taken;
      if (!holds && !picks.empty()) ++searched_again;
    }

    is_moving = taken > 0;
    has_run |= is_moving;
    if (is_moving) {
      JobTally& tally = world.edit_singleton<JobTally>();
      const std::uint32_t spent = tally.*searches.spent - before.*searches.spent;
      const std::uint32_t of_this_batch = spent / std::max(taken - searched_again, 1U);
      tally.usual_charge = std::max(of_this_batch, usual_charge - (usual_charge + 3) / 4);
    }
  }
  return has_run;
}

}  // namespace isotick::jobs
