#include <array>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/check.hpp>
#include <isotick/replay/recorder.hpp>

#include "replay/explain.hpp"
#include "replay/for_each.hpp"
#include "replay/twin_run.hpp"

namespace isotick::replay {
namespace {

struct TwinWords {
  std::string_view name;
  std::string_view catches;
};

constexpr std::array<TwinWords, 6> twin_words{{
    {"fresh_process", "pointer order, an uninitialised read, a clock or a global"},
    {"full_rehash", "a write that was not marked"},
    {"dropped_caches", "a cache that has become state"},
    {"threads", "a race, or results taken in the order that they finish"},
    {"queries", "a reader that writes"},
    {"save_and_load", "state outside the field lists"},
}};

struct Attempt {
  TwinOutcome outcome = std::optional<Keyframe>{};
  std::string skipped;
  std::string failure;
};

Attempt attempt_twin(const Game& game, const Reference& reference, Twin twin,
                     const CheckOptions& options) {
  if (twin == Twin::FreshProcess) {
    if (!options.fresh_process) return {.skipped = "there is no way to start another process"};
    return {.outcome = options.fresh_process()};
  }

  TwinRun run{game, reference, twin, options};
  TwinOutcome outcome = run.play();
  return {std::move(outcome), run.skipped(), run.failure()};
}

// The saves are equal here, and only the hash is stale. So the suspects are what the system wrote.
void blame_unmarked_writer(Divergence& divergence, StepTrace trace) {
  if (trace.unmarked_writer.empty()) return;

  divergence.a_name = "before " + printable(trace.unmarked_writer);
  divergence.b_name = "after it";
  divergence.fields = {};
  for (Difference& write : trace.writes) {
    if (write.systems.front() != trace.unmarked_writer) continue;
    if (++divergence.fields.count > max_listed_differences) continue;
    divergence.fields.listed.push_back(std::move(write));
  }
  divergence.notes.emplace_back(
      "These are all of that system's writes. One of them was not marked.");
}

Result<Divergence> explain_twin(const Game& game, const Reference& reference, Twin twin,
                                const CheckOptions& options, const Keyframe& evidence) {
  const Tick tick = evidence.tick;
  const Stretch* stretch = first_stretch_at(reference.replay, tick);
  if (stretch == nullptr)
    return Error{fmt::format("a twin went on to tick {}, past the end", tick)};

  TwinRun plain{game, reference, Twin::FreshProcess, options};
  const Result<StepTrace> plain_trace = plain.trace(*stretch, tick);
  ISOTICK_TRY(plain_trace);

  Divergence divergence{
      .tick = tick, .a_name = "a plain run", .b_name = fmt::format("the {} twin", to_string(twin))};
  ISOTICK_TRY(set_fields(divergence, tick, plain.replica().simulation().save(), evidence.state));
  name_writers(divergence.fields, *plain_trace);

  if (twin == Twin::FullRehash && divergence.fields.count == 0) {
    blame_unmarked_writer(divergence, *plain_trace);
  } else if (divergence.fields.count > 0 && twin != Twin::FreshProcess) {
    const Result<StepTrace> twin_trace =
        TwinRun{game, reference, twin, options}.trace(*stretch, tick);
    ISOTICK_TRY(twin_trace);
    name_writers(divergence.fields, *twin_trace);
  } else if (divergence.fields.count == 0 && plain.replica().hash() != evidence.hash) {
    divergence.notes.emplace_back(
        "The two saves are equal, so what differs is hashed and not saved.");
  } else if (divergence.fields.count == 0 && twin == Twin::FreshProcess) {
    // Two plain runs agree with each other, so it is the recording that is the odd one out.
    return explain_against_this_build(game, reference.replay, tick);
  }
  return divergence;
}

Result<Divergence> explain_attempt(const Game& game, const Reference& reference, Twin twin,
                                   const CheckOptions& options, const Attempt& attempt) {
  const std::optional<Keyframe>* evidence = attempt.outcome ? &*attempt.outcome : nullptr;
  if (evidence == nullptr || !*evidence)
    return Divergence{.notes = {attempt.outcome.error().message}};

  Result<Divergence> divergence = explain_twin(game, reference, twin, options, **evidence);
  if (divergence && !attempt.failure.empty()) {
    divergence->notes.insert(divergence->notes.begin(), attempt.failure);
  }
  return divergence;
}

}  // namespace

std::string_view to_string(Twin twin) {
  return twin_words.at(static_cast<std::size_t>(twin)).name;
}

std::string_view caught_by(Twin twin) {
  return twin_words.at(static_cast<std::size_t>(twin)).catches;
}

Result<Reference> record_reference(const Game& game, ScenarioSource scenario,
                                   std::optional<Tick> ticks, const SharedStorage& storage) {
  Result<Scenario> first = scenario();
  ISOTICK_TRY(first);
  Result<ScenarioDriver> driver = ScenarioDriver::make(game, *first);
  ISOTICK_TRY(driver);
  Replica plain{std::move(first->simulation)};

  std::optional<Replica> watched;
  if (!first->bots.empty()) {
    Result<Scenario> second = scenario();
    ISOTICK_TRY(second);
    watched.emplace(std::move(second->simulation));
  }

  // Without a keyframe's audit, which would stop the run at a fault that a twin should find.
  Result<Recorder> recorder = Recorder::start(storage, make_header(game, first->settings), plain,
                                              {.keyframe_interval = UINT64_MAX});
  ISOTICK_TRY(recorder);

  const Tick last_tick = ticks.value_or(first->ticks.value_or(default_scenario_ticks));
  while (plain.tick() < last_tick && !plain.simulation().outcome()) {
    const Frame frame = plain.close_frame(driver->commands(watched ? *watched : plain));
    ISOTICK_TRY(play_frame(plain, frame, &*recorder));
    if (watched) watched->apply_unchecked(frame);
  }
  if (const Result<> finished = recorder->finish(plain);
      !finished && finished.error().fault != Fault::Desync) {
    return finished.error();
  }

  Result<Replay> replay = Replay::open(storage);
  ISOTICK_TRY(replay);
  return Reference{std::move(*replay), std::move(scenario), std::move(first->files)};
}

Result<CheckResult> check(const Game& game, const Reference& reference,
                          const CheckOptions& options) {
  const Replay& replay = reference.replay;
  ISOTICK_TRY(replay.check_undamaged());
  ISOTICK_TRY(replay.check_rules(game));
  if (options.last_tick && *options.last_tick < replay.first_tick()) {
    ISOTICK_TRY(replay.stretch_at(*options.last_tick));
  }

  // The dearest come last in the list, and are started first.
  std::array<Attempt, twin_words.size()> attempts;
  for_each_index(options.parallel_for, attempts.size(), [&](std::size_t turn) {
    const std::size_t index = attempts.size() - 1 - turn;
    attempts[index] = attempt_twin(game, reference, static_cast<Twin>(index), options);
  });

  CheckResult result{.last_tick =
                         std::min(replay.last_tick(), options.last_tick.value_or(UINT64_MAX))};
  for (const Attempt& attempt : attempts) {
    const auto twin = static_cast<Twin>(result.twins.size());
    const TwinOutcome& outcome = attempt.outcome;
    if (!outcome && outcome.error().fault != Fault::Desync) return outcome.error();

    TwinResult& entry = result.twins.emplace_back(TwinResult{twin, attempt.skipped, !outcome, {}});
    if (const std::optional<Keyframe> none; const auto& evidence = outcome ? *outcome : none) {
      entry.disagrees = true;
      entry.bad_tick = evidence->tick;
    }
    if (!entry.disagrees || result.finder) continue;

    Result<Divergence> divergence = explain_attempt(game, reference, twin, options, attempt);
    ISOTICK_TRY(divergence);
    result.finder = twin;
    result.divergence = std::move(*divergence);
  }
  return result;
}

TwinOutcome run_twin(const Game& game, const Reference& reference, Twin twin,
                     const CheckOptions& options) {
  return TwinRun{game, reference, twin, options}.play();
}

}  // namespace isotick::replay
