#include "outcomes.hpp"

#include <isotick/colony/colony.hpp>
#include <isotick/core/rng.hpp>
#include <isotick/core/trig.hpp>
#include <isotick/core/vector.hpp>
#include <isotick/replay/driver.hpp>
#include <isotick/replay/recorder.hpp>
#include <isotick/terrain/generator.hpp>
#include <isotick/terrain/map_file.hpp>

namespace isotick::golden {
namespace {

std::string outcome_line(const std::string& name, Hash hash) {
  return to_string(hash) + " " + name;
}

/// Hashes what `compute` makes of many pairs of numbers of every size.
template <class Compute>
std::string number_outcome(const std::string& name, Compute compute) {
  Rng rng = Rng::stream(1, name);
  const auto any = [&] {
    const auto bits = static_cast<std::int64_t>(rng.next());
    return Fixed::from_raw(bits >> rng.below(64));
  };

  std::vector<decltype(compute(Fixed{}, Fixed{}))> results;
  for (int round = 0; round < 5'000; ++round) {
    const Fixed first = any();
    results.push_back(compute(first, any()));
  }
  return outcome_line(name, hash_bytes(encode(results)));
}

std::array<Fixed, 8> arithmetic(Fixed a, Fixed b) {
  return {a + b, a - b, a * b, a / b, a % b, a * b.floor(), a / b.ceil(), a.round()};
}

std::array<Fixed, 4> functions(Fixed a, Fixed b) {
  return {sqrt(a), sin(a), cos(b), atan2(a, b)};
}

std::array<Vec2, 3> vectors(Fixed a, Fixed b) {
  return {normalized(Vec2{a, b}), rotated({a, 1}, b), Vec2{length(Vec3{a, b, a}), 0}};
}

std::string decimals(Fixed a, Fixed b) {
  return to_string(a) + to_exact_string(*parse_fixed(to_string(b) + "e-3"));
}

std::vector<std::int64_t> draws(Fixed a, Fixed b) {
  Rng rng = Rng::stream(a.raw(), "\xc3\xa9t\xc3\xa9");
  std::vector<std::int64_t> drawn{rng.below(1'000), rng.fraction().raw(),
                                  rng.between(std::min(a, b), std::max(a, b)).raw()};
  rng.shuffle(drawn);
  return drawn;
}

std::string map_outcome(terrain::Size size) {
  const std::string text = terrain::to_map_text(terrain::generate(size, 5));
  const std::string name = "generator " + std::to_string(size.width) + " x " +
                           std::to_string(size.height) + " x " + std::to_string(size.depth);
  return outcome_line(name, hash_bytes(bytes_of(text)));
}

}  // namespace

Result<std::vector<std::string>> play(const std::string& scenario_path,
                                      const replay::SharedStorage& recording) {
  const Rules rules = colony::rules();
  Result<Scenario> scenario = rules.read_scenario(scenario_path);
  ISOTICK_TRY(scenario);
  const Tick ticks = scenario->ticks.value_or(0);

  auto driver = *replay::ScenarioDriver::make(rules, *scenario);
  replay::Replica replica{std::move(scenario->simulation)};
  auto recorder =
      replay::Recorder::start(recording, replay::make_header(rules, scenario->settings), replica,
                              {.keyframe_interval = ticks / 3, .space_by_size = false});
  ISOTICK_TRY(recorder);

  // Each line covers every tick so far, so a difference that heals still shows.
  std::vector<std::string> lines;
  Hash history = replica.hash();
  for (Tick quarter = 1; quarter <= 4; ++quarter) {
    while (replica.tick() < ticks * quarter / 4) {
      ISOTICK_TRY(replay::play_tick(replica, driver.commands(replica), &*recorder));
      history = history + replica.hash();
    }
    lines.push_back(outcome_line("to tick " + std::to_string(replica.tick()), history));
  }

  ISOTICK_TRY(recorder->finish(replica));
  return lines;
}

Result<std::vector<std::string>> outcomes(const std::string& folder) {
  std::vector<std::string> lines{number_outcome("arithmetic", arithmetic),
                                 number_outcome("functions", functions),
                                 number_outcome("vectors", vectors),
                                 number_outcome("decimals", decimals),
                                 number_outcome("draws", draws),
                                 map_outcome({40, 30, 1}),
                                 map_outcome({150, 140, 48})};

  for (const char* name : {"orders.toml", "workshop.toml", "bots.toml"}) {
    const auto played = play(folder + "/" + name, replay::memory_storage());
    ISOTICK_TRY(played);
    for (const std::string& line : *played) lines.push_back(line + " of " + name);
  }
  return lines;
}

}  // namespace isotick::golden
