#pragma once

#include <map>
#include <mutex>
#include <set>

#include <isotick/core/rng.hpp>
#include <isotick/world/rules.hpp>

namespace isotick {

/// Where a world stands in its match.
struct Clock {
  std::uint64_t seed = 0;
  Tick tick = 0;
  Tick time = 0;
  std::optional<std::string> outcome;
};
ISOTICK_FIELDS(Clock, seed, tick, time, outcome);

struct RandomStreams {
  std::map<std::string, Rng, std::less<>> streams;
};
ISOTICK_FIELDS(RandomStreams, streams);

struct Rules::Registry {
  struct StoreEntry {
    std::string name;
    std::size_t slot;
    const Shape* shape;  ///< Null for a store of the game's own.
    bool is_table;
    MakeStore make;
    AddedBy added_by;
  };

  struct EventEntry {
    std::string name;
    std::size_t slot;
    const Shape* shape;
    LogLevel level;
    MakeEventList make;
  };

  struct SystemEntry {
    std::string name;
    System run;
    Phase phase;
  };

  struct CheckEntry {
    std::string name;
    Check check;
    bool on_load;
  };

  /// All that is known of one C++ type.
  struct TypeEntry {
    std::string registered_as;
    std::vector<Observer> on_add;
    std::vector<Observer> on_remove;
    std::vector<EventObserver> on_event;
    std::size_t event = 0;  ///< Its place in `events`.
    std::shared_ptr<void> content;
  };

  TypeEntry& type(std::size_t slot);

  /// Asserts that `title`, such as "system move", is new.
  void claim(const std::string& title);
  void claim_type(std::size_t slot, const std::string& title);

  /// The shape with the registered kinds filled in. Good for as long as the registry.
  const Shape& with_kinds(const Shape& shape);

  /// Settles the order of systems, the command types and the identity.
  void close();

  RulesIdentity identity;
  std::vector<StoreEntry> stores;
  std::vector<EventEntry> events;
  std::vector<SystemEntry> systems;
  std::vector<CommandType> command_types;
  std::vector<ApplyCommand> commands;
  std::vector<CheckEntry> checks;
  std::map<std::uint32_t, Migration> migrations;
  std::vector<TypeEntry> types;
  std::map<std::string, std::vector<std::string>, std::less<>> kinds;
  std::vector<std::function<Result<>(World&, const MatchSettings&)>> starters;
  std::vector<std::pair<std::string, std::function<Value(const World&)>>> figures;
  std::vector<std::function<void(const World&, Rng&)>> samplers;
  std::vector<std::function<void(const World&, const Look&, Picture&)>> painters;
  std::vector<std::function<void(const World&, std::vector<Signal>&)>> signal_listers;
  std::function<Result<Scenario>(const Rules&, const std::string&)> read_scenario;
  std::function<std::unique_ptr<Bot>(Owner)> make_bot;
  std::function<bool(World&)> plant_desync;

  std::set<std::string> titles;
  std::mutex closing;
  bool is_closed = false;
  std::mutex shapes_mutex;
  std::map<const Shape*, Shape> shapes;
};

}  // namespace isotick
