#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/core/command.hpp>
#include <isotick/core/hash.hpp>
#include <isotick/core/value.hpp>

namespace isotick {

struct Look;  // These are in picture.hpp.
struct Picture;
struct Signal;

/// Calls `work` once for each index below `count`, on any threads, and returns when all are done.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t index)>& work)>;

/// What takes state `tick` to state `tick + 1`.
struct Step {
  Tick tick = 0;
  std::span<const Command> commands;
  bool paused = false;  ///< The commands apply, and the game's time stands still.
};

/// How much an event matters to someone who reads a log.
enum class LogLevel : std::uint8_t { Debug, Info, Warning };

/// Something that happened in a step. Events are not state.
struct Event {
  Tick tick = 0;  ///< Of the frame that caused it.
  std::string name;
  LogLevel level = LogLevel::Info;
  Value::Record fields;
};

/// One match's state. Only `step`, `hash` and `save` are required. The rest are hooks for tools,
/// and those that return false or nothing say that the game does not offer them.
class Simulation {
 public:
  virtual ~Simulation() = default;

  /// Must give the same state on every machine. A bad command is rejected and changes nothing.
  virtual void step(const Step& step) = 0;

  /// Of the whole state. Called after every step.
  [[nodiscard]] virtual Hash hash() const = 0;

  /// All that `Game::load` needs to go on with the same hashes. See `StateWriter`.
  [[nodiscard]] virtual Bytes save() const = 0;

  /// As `save`, into the memory of an earlier one. Fresh memory is half the cost of a large save.
  virtual void save_over(Bytes& earlier) const { earlier = save(); }

  /// How the match ended, once it has.
  [[nodiscard]] virtual std::optional<std::string> outcome() const { return std::nullopt; }

  /// What the last step did, in order, from level `least` up.
  [[nodiscard]] virtual std::vector<Event> report_events(LogLevel /*least*/) const { return {}; }

  /// Totals for `run` and `demo` to print, such as `jobs_completed`.
  [[nodiscard]] virtual Value::Record figures() const { return {}; }

  /// Lends threads to `step` and `hash`. No hash may depend on them.
  virtual bool use_threads(const ParallelFor& /*parallel_for*/) { return false; }

  /// What `hash` should be, worked out with no help from what was marked as changed.
  [[nodiscard]] virtual std::optional<Hash> full_hash() const { return std::nullopt; }

  /// Forgets all that is not state. No hash may depend on it.
  virtual bool drop_caches() { return false; }

  /// Asks what a game's interface would ask between ticks. No hash may depend on it.
  virtual bool sample_queries(std::uint64_t /*seed*/) const { return false; }

  /// Has `step` call back after its commands (as "commands") and after each system, at points
  /// where `hash` and `save` may be called. An empty function stops that.
  virtual bool watch_systems(const std::function<void(std::string_view name)>& /*after*/) {
    return false;
  }

  /// Changes one field as a bug would, harmlessly, for the desync drill.
  virtual bool plant_desync() { return false; }

  /// Adds the map, things, panels and order tools that the viewer shows.
  virtual void draw(const Look& /*look*/, Picture& /*picture*/) const {}

  /// Adds what the viewer is to hear of the last step. Called after each, so keep it quick.
  virtual void list_signals(std::vector<Signal>& /*signals*/) const {}

  /// An entity's components by name or, for no entity, the singletons. Without this the viewer
  /// reads them from a save.
  [[nodiscard]] virtual std::optional<Value::Record> inspect(Entity /*entity*/) const {
    return std::nullopt;
  }

 protected:
  Simulation() = default;
  Simulation(const Simulation&) = default;
  Simulation& operator=(const Simulation&) = default;
};

}  // namespace isotick
