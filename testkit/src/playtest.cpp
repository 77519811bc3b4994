#include <algorithm>
#include <map>
#include <sstream>

#include <isotick/jobs/events.hpp>
#include <isotick/terrain/map_file.hpp>
#include <isotick/terrain/terrain.hpp>
#include <isotick/testkit/playtest.hpp>

#include "failures.hpp"
#include "journal.hpp"

namespace isotick::testkit {
namespace {

std::vector<std::string> split_at_blank_lines(std::string_view map) {
  std::vector<std::string> levels;
  std::istringstream lines{std::string{map}};

  bool follows_blank = true;
  for (std::string line; std::getline(lines, line);) {
    const bool is_blank = line.find_first_not_of(" \t\r") == std::string::npos;
    if (!is_blank && follows_blank) levels.emplace_back();
    if (!is_blank) levels.back() += line + '\n';
    follows_blank = is_blank;
  }
  return levels;
}

Scenario scenario_from_start(const Rules& rules, std::uint64_t seed) {
  const MatchSettings settings{.seed = seed, .slots = {Slot{}}};
  return {.simulation = *rules.start_world(settings), .settings = settings};
}

Scenario scenario_on(const Rules& rules, terrain::Grid map, std::uint64_t seed) {
  auto world = std::make_unique<World>(rules, seed);
  terrain::set_map(*world, std::move(map));
  return {.simulation = std::move(world), .settings = {.seed = seed, .slots = {Slot{}}}};
}

bool has_items(const Rules& rules) {
  const std::vector<RulesPart> parts = rules.identity().parts;
  return std::any_of(parts.begin(), parts.end(),
                     [](const RulesPart& part) { return part.name == "area jobs"; });
}

Result<> check_conserved(const World& world, std::size_t items_before) {
  const std::size_t made = items_before + world.events<jobs::ItemProduced>().size();
  const std::size_t accounted_for =
      world.count<jobs::Item>() + world.events<jobs::ItemUsed>().size();
  if (made == accounted_for) return {};

  return Error{made > accounted_for ? "an item vanished with no ItemUsed event"
                                    : "an item appeared with no ItemProduced event"};
}

}  // namespace

class Playtest::Match {
 public:
  Match(const Rules& rules, Scenario scenario, PlaytestOptions options)
      : rules_{rules},
        options_{std::move(options)},
        journal_{replay::make_header(rules, scenario.settings)},
        world_{static_cast<World&>(*scenario.simulation)},
        replica_{std::move(scenario.simulation), world_.tick()} {
    ISOTICK_ASSERT(options_.check_interval > 0, "check_interval must be at least 1");
    options_.conserves_items = options_.conserves_items && has_items(rules);

    for (TimedOrder& timed : scenario.orders) {
      schedule(timed.tick, timed.owner, std::move(timed.order));
    }
    for (const Owner owner : scenario.bots) add_bot(owner, 0);
  }

  [[nodiscard]] World& world() const { return world_; }
  [[nodiscard]] bool has_failed() const { return has_failed_; }
  [[nodiscard]] Result<Bytes> replay() { return journal_.bytes(replica_); }

  [[nodiscard]] const std::vector<Event>& events() const {
    ISOTICK_ASSERT(options_.keeps_events, "events() needs keeps_events; record<T>() does not");
    return events_;
  }

  void schedule(Tick tick, Owner owner, Order order) {
    due_.emplace(tick, Command{.owner = owner, .action = std::move(order)});
  }

  void add_bot(Owner owner, Tick delay) {
    std::unique_ptr<Bot> bot = rules_.make_bot(owner);
    if (!bot) return fail("these rules have no bot");
    bots_.push_back({owner, delay, std::move(bot)});
  }

  void watch(std::function<void(const World&)> watcher) { watchers_.push_back(std::move(watcher)); }

  void run_tick() {
    const Result<> played = play_and_check();
    if (!played) fail(played.error().message);
  }

  void fail(const std::string& message) {
    has_failed_ = true;
    leave_replay_once();
    fail_test("tick " + std::to_string(world_.tick()) + ": " + message);
  }

  void leave_replay_once() {
    if (std::exchange(has_left_replay_, true)) return;
    leave_replay(replay_path(options_.replay_folder, world_.hash()), replay());
  }

 private:
  struct LateBot {
    Owner owner;
    Tick delay;
    std::unique_ptr<Bot> bot;
  };

  std::vector<Command> take_commands() {
    for (const LateBot& late : bots_) {
      for (Order& order : late.bot->think(world_)) {
        schedule(world_.tick() + late.delay, late.owner, std::move(order));
      }
    }

    std::vector<Command> commands;
    while (!due_.empty() && due_.begin()->first <= world_.tick()) {
      commands.push_back(std::move(due_.extract(due_.begin()).mapped()));
      commands.back().sequence = ++last_sequence_;
    }
    return commands;
  }

  Result<> play_and_check() {
    const std::vector<Command> commands = take_commands();
    const bool checks = world_.tick() % options_.check_interval == 0;
    const Bytes saved = checks ? world_.save() : Bytes{};
    const std::size_t items = options_.conserves_items ? world_.count<jobs::Item>() : 0;

    ISOTICK_TRY(journal_.play(replica_, commands));
    if (options_.keeps_events) keep_events();
    for (const auto& watcher : watchers_) watcher(world_);
    if (options_.conserves_items) ISOTICK_TRY(check_conserved(world_, items));
    if (!checks) return {};

    ISOTICK_TRY(world_.check_invariants());
    ISOTICK_TRY(replica_.audit());
    return check_twin(saved, commands);
  }

  void keep_events() {
    for (Event& event : world_.report_events(LogLevel::Debug)) events_.push_back(std::move(event));
  }

  Result<> check_twin(ByteView saved, std::span<const Command> commands) const {
    const Result<std::unique_ptr<World>> loaded = rules_.load_world(saved);
    if (!loaded) return loaded.error().at("the save of the tick before does not load");

    World& twin = **loaded;
    twin.step({.tick = twin.tick(), .commands = commands});
    if (twin.hash() == world_.hash()) return {};

    return Error{
        "a twin loaded from the save of the tick before went another way, so something "
        "outside the state has a say in it"};
  }

  Rules rules_;
  PlaytestOptions options_;
  Journal journal_;
  World& world_;
  replay::Replica replica_;

  std::multimap<Tick, Command> due_;
  std::uint64_t last_sequence_ = 0;
  std::vector<LateBot> bots_;

  std::vector<Event> events_;
  std::vector<std::function<void(const World&)>> watchers_;
  bool has_failed_ = false;
  bool has_left_replay_ = false;
};

Playtest::Playtest(const Rules& rules, const PlaytestOptions& options)
    : Playtest{rules, scenario_from_start(rules, options.seed), options} {}

Playtest::Playtest(const Rules& rules, std::string_view map, const PlaytestOptions& options)
    : Playtest{rules, *terrain::parse_levels(split_at_blank_lines(map), terrain::tile_table(rules)),
               options} {}

Playtest::Playtest(const Rules& rules, terrain::Grid map, const PlaytestOptions& options)
    : Playtest{rules, scenario_on(rules, std::move(map), options.seed), options} {}

Playtest::Playtest(const Rules& rules, Scenario scenario, const PlaytestOptions& options)
    : match_{std::make_unique<Match>(rules, std::move(scenario), options)} {}

Playtest::~Playtest() {
  if (test_has_failed()) match_->leave_replay_once();
}

World& Playtest::world() {
  return match_->world();
}

const World& Playtest::world() const {
  return match_->world();
}

void Playtest::order(Order order, Owner owner) {
  match_->schedule(tick(), owner, std::move(order));
}

void Playtest::add_bot(Owner owner, Tick delay) {
  match_->add_bot(owner, delay);
}

void Playtest::run(Tick ticks) {
  for (; ticks > 0 && !match_->has_failed(); --ticks) match_->run_tick();
}

bool Playtest::run_until(const std::function<bool()>& done, Tick most_ticks) {
  for (; !done(); --most_ticks) {
    if (most_ticks == 0 || match_->has_failed()) return false;
    match_->run_tick();
  }
  return true;
}

std::vector<Event> Playtest::events(std::string_view name) const {
  std::vector<Event> found;
  std::copy_if(match_->events().begin(), match_->events().end(), std::back_inserter(found),
               [&](const Event& event) { return event.name == name; });
  return found;
}

void Playtest::after_each_tick(std::function<void(const World&)> watch) {
  match_->watch(std::move(watch));
}

Result<> Playtest::save_replay(const std::string& path) {
  const Result<Bytes> bytes = match_->replay();
  if (!bytes) return bytes.error();
  return replay::write_file(path, *bytes, replay::Overwrite::Allow);
}

void Playtest::fail(const std::string& message) {
  match_->fail(message);
}

}  // namespace isotick::testkit
