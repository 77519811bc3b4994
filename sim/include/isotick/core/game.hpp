#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <isotick/core/simulation.hpp>

namespace isotick {

/// A named part of a game's rules: an area that it builds on, or something that it registered.
struct RulesPart {
  std::string name;  ///< Such as "area jobs" or "component hunger".
  std::uint64_t version = 0;

  bool operator==(const RulesPart&) const = default;
};
ISOTICK_FIELDS(RulesPart, name, version);

/// Two builds give the same outcomes only if their identities are equal.
struct RulesIdentity {
  std::string name;
  std::uint32_t version = 1;  ///< Raised by any change that alters outcomes.
  std::vector<RulesPart> parts;

  bool operator==(const RulesIdentity&) const = default;
};
ISOTICK_FIELDS(RulesIdentity, name, version, parts);

/// Such as "colony rules 3 (content 1a2b3c4d5e6f7a8b)".
[[nodiscard]] std::string to_string(const RulesIdentity& identity);

/// What differs, in words, such as "component hunger is only in the recorded rules". `a_name` and
/// `b_name` say whose each is. Empty if they are equal.
[[nodiscard]] std::string describe_mismatch(const RulesIdentity& a, std::string_view a_name,
                                            const RulesIdentity& b, std::string_view b_name);

/// A place in a match, with the game's own data for it: a faction, say.
struct Slot {
  Owner owner{};
  Bytes data;

  bool operator==(const Slot&) const = default;
};
ISOTICK_FIELDS(Slot, owner, data);

/// What a match's first state is built from. A replay records it.
struct MatchSettings {
  std::uint64_t seed = 0;
  Bytes data;  ///< The game's own: a map, say.
  std::vector<Slot> slots;

  bool operator==(const MatchSettings&) const = default;
};
ISOTICK_FIELDS(MatchSettings, seed, data, slots);

/// Plays for one owner, from outside the state. Over a network its orders apply some ticks later.
class Bot {
 public:
  virtual ~Bot() = default;

  /// Called once for each state that the bot gets to see.
  virtual std::vector<Order> think(const Simulation& simulation) = 0;
};

struct TimedOrder {
  Tick tick = 0;
  Owner owner{};
  Order order;
};

/// A first state, and what is to be ordered in it. `settings.slots` lists its owners.
struct Scenario {
  std::unique_ptr<Simulation> simulation;
  MatchSettings settings;
  std::optional<Tick> ticks;
  std::vector<TimedOrder> orders;  ///< By tick, and then as written.
  std::vector<Owner> bots;
  std::vector<std::string> files;  ///< Others that it was read from, such as a map.
};

/// The rules of a game, and the factory for its simulations. Replays, the network and the command
/// line know a game only through this. Any thread may call it.
class Game {
 public:
  virtual ~Game() = default;

  [[nodiscard]] virtual RulesIdentity identity() const = 0;

  /// The state at tick 0.
  virtual Result<std::unique_ptr<Simulation>> start(const MatchSettings& settings) const = 0;

  /// The state that `Simulation::save` wrote. The bytes may be hostile, or from other rules.
  virtual Result<std::unique_ptr<Simulation>> load(ByteView saved) const = 0;

  /// What `Order::type` counts into. May be empty where orders are the game's own bytes.
  [[nodiscard]] virtual std::span<const CommandType> commands() const { return {}; }

  /// `path` is UTF-8. By default a game has no scenario files.
  virtual Result<Scenario> read_scenario(const std::string& path) const;

  /// Null if the game has no bot.
  [[nodiscard]] virtual std::unique_ptr<Bot> make_bot(Owner /*owner*/) const { return nullptr; }

  /// The order for one of this game's command structs.
  template <class T>
  [[nodiscard]] Order order(const T& command) const {
    return make_order(commands(), command);
  }

 protected:
  Game() = default;
  Game(const Game&) = default;
  Game& operator=(const Game&) = default;
};

/// Keeps a game alive for something that outlasts the call that made it. Any `Game` converts.
class SharedGame {
 public:
  template <std::derived_from<Game> G>
  SharedGame(G game) : game_{std::make_shared<G>(std::move(game))} {}

  explicit SharedGame(std::shared_ptr<const Game> game) : game_{std::move(game)} {}

  const Game& operator*() const { return *game_; }
  const Game* operator->() const { return game_.get(); }

 private:
  std::shared_ptr<const Game> game_;
};

}  // namespace isotick
