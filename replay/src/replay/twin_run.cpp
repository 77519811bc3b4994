#include "replay/twin_run.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "replay/for_each.hpp"
#include "replay/resimulate.hpp"

namespace isotick::replay {
namespace {

// Reloading, and building the caches again, cost about as much as a tick for each this many bytes.
constexpr std::size_t state_bytes_a_tick = std::size_t{8} * 1024;
constexpr Tick fewest_disturbances = 8;

}  // namespace

TwinOutcome TwinRun::play() {
  for (const Stretch& stretch : reference_.replay.stretches()) {
    if (stretch.first_tick > last_tick(stretch)) continue;

    const Result<bool> agrees = agrees_throughout(stretch);
    ISOTICK_TRY(agrees);
    if (!skipped_.empty()) break;
    if (!*agrees) return std::optional{*replica_.keyframe(KeyframeReason::Diverged)};
  }
  return std::optional<Keyframe>{};
}

Result<bool> TwinRun::agrees_throughout(const Stretch& stretch) {
  ISOTICK_TRY(start(stretch));
  FrameReader frames = reference_.replay.frames(stretch, stretch.first_tick);

  while (true) {
    disturb();
    if (!skipped_.empty() || !failure_.empty()) return false;

    const Tick tick = replica_.tick();
    const Result<Frame> frame =
        tick < stretch.last_tick ? frames.next() : Frame{tick, stretch.last_hash};
    ISOTICK_TRY(frame);

    if (!replica_.check(*frame)) return false;
    if (tick == last_tick(stretch)) return true;
    replica_.apply_unchecked(*frame);
  }
}

Result<StepTrace> TwinRun::trace(const Stretch& stretch, Tick tick) {
  ISOTICK_TRY(start(stretch));

  for (FrameReader frames = reference_.replay.frames(stretch, stretch.first_tick);
       replica_.tick() < tick;) {
    if (twin_ != Twin::FullRehash) disturb();
    const Result<Frame> frame = frames.next();
    ISOTICK_TRY(frame);

    if (frame->tick + 1 == tick) return trace_step(replica_, *frame);
    replica_.apply_unchecked(*frame);
  }
  return StepTrace{};
}

Result<> TwinRun::start(const Stretch& stretch) {
  if (reference_.scenario) {
    Result<Scenario> scenario = reference_.scenario();
    ISOTICK_TRY(scenario);
    scenario->orders.clear();

    Result<ScenarioDriver> bots = ScenarioDriver::make(game_, *scenario);
    ISOTICK_TRY(bots);
    bots_ = std::move(*bots);
    has_bots_ = !scenario->bots.empty();
    replica_ = Replica{std::move(scenario->simulation)};
  } else {
    Result<Replica> loaded = resimulate(game_, reference_.replay, stretch, stretch.first_tick);
    ISOTICK_TRY(loaded);
    replica_ = std::move(*loaded);
  }

  first_tick_ = stretch.first_tick;
  const Tick by_size = replica_.simulation().save().size() / state_bytes_a_tick;
  const Tick by_length = (last_tick(stretch) - first_tick_) / fewest_disturbances;
  interval_ = std::max<Tick>(1, options_.interval.value_or(std::min(by_size, by_length)));
  return {};
}

Tick TwinRun::last_tick(const Stretch& stretch) const {
  return std::min(stretch.last_tick, options_.last_tick.value_or(UINT64_MAX));
}

void TwinRun::disturb() {
  const Tick tick = replica_.tick();
  Simulation& simulation = replica_.simulation();

  // At uneven gaps, which cannot fall into step with a period of the game's own.
  const auto scattered = static_cast<std::uint64_t>(hash_bytes({}, tick));
  const bool is_due = tick == first_tick_ || scattered % interval_ == 0;

  switch (twin_) {
    case Twin::FreshProcess:
      break;
    case Twin::FullRehash:
      if (tick == first_tick_) require(simulation.full_hash().has_value(), "full_hash");
      if (!replica_.audit())
        failure_ = "A full rehash does not give the hash that was kept up to date.";
      break;
    case Twin::DroppedCaches:
      if (is_due) require(simulation.drop_caches(), "drop_caches");
      break;
    case Twin::Threads:
      if (tick == first_tick_) lend_threads();
      break;
    case Twin::Queries:
      static_cast<void>(bots_.commands(replica_));
      static_cast<void>(simulation.report_events(LogLevel::Debug));
      if (is_due) static_cast<void>(simulation.figures());
      require(simulation.sample_queries(scattered) || has_bots_, "sample_queries");
      break;
    case Twin::SaveAndLoad:
      if (is_due) reload();
      break;
  }
}

// Backwards, so that work which depends on its order fails every time and not by luck.
void TwinRun::lend_threads() {
  const ParallelFor backwards = [threads = options_.twin_threads](std::size_t count,
                                                                  const auto& work) {
    for_each_index(threads, count, [&](std::size_t index) { work(count - 1 - index); });
  };
  require(replica_.simulation().use_threads(backwards), "use_threads");
}

void TwinRun::reload() {
  Result<Replica> loaded = load_by_name(game_, *replica_.keyframe(KeyframeReason::Rebuilt));
  if (loaded) {
    replica_ = std::move(*loaded);
  } else {
    failure_ = fmt::format("The game does not load its own save: {}.", loaded.error().message);
  }
}

void TwinRun::require(bool is_offered, std::string_view hook) {
  if (!is_offered) skipped_ = fmt::format("the game does not offer Simulation::{}", hook);
}

}  // namespace isotick::replay
