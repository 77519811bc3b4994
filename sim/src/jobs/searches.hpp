#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "jobs/index.hpp"
#include "jobs/nearest.hpp"

namespace isotick::jobs {

/// The most searches that are run at once. It is fixed, so that no outcome depends on the threads.
inline constexpr std::size_t batch_size = 128;

/// One sort of search: some seekers, each of which takes the nearest of what is on offer.
struct Searches {
  /// Where the tally counts what these have spent in this tick, and how much they may.
  std::uint32_t JobTally::*spent = nullptr;
  std::uint32_t allowance = 0;

  /// Whether `search` may run on other threads.
  bool is_thread_safe = true;

  /// The next seekers, about `batch_size` of them, in order.
  std::function<std::vector<Entity>(const World&, const Index&)> next;

  /// Whether a seeker still wants something, and anything is on offer to it.
  std::function<bool(const World&, const Index&, Entity seeker)> is_seeking;

  std::function<Pick(const World&, const Index&, Entity seeker, Cost cutoff)> search;

  /// Whether what was picked on an earlier state is still to be had.
  std::function<bool(const World&, const Index&, Entity seeker, const Pick&)> is_to_be_had;

  std::function<void(World&, Entity seeker, const Pick&)> take;
};

/// Runs searches until no seeker is left or the allowance is spent, and says whether any ran. A
/// batch searches side by side. A seeker whose pick went to an earlier one searches again, so the
/// picks are those of searching one by one.
bool run_searches(World& world, const Searches& searches);

}  // namespace isotick::jobs
