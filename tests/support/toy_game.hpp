#pragma once

// A whole game on core alone, for the tests of replays and the network. The golden replays are of
// this game, so its outcomes must not change.

#include <array>
#include <fstream>
#include <map>
#include <memory>
#include <string>

#include <isotick/core/game.hpp>
#include <isotick/core/saved_state.hpp>

namespace isotick::toy {

/// Adds to its owner's purse.
struct Add {
  std::int32_t amount = 0;
};
ISOTICK_FIELDS(Add, amount);

/// Colours one cell of the board.
struct Paint {
  std::uint8_t x = 0;
  std::uint8_t y = 0;
};
ISOTICK_FIELDS(Paint, x, y);

struct Purse {
  std::int64_t coins = 0;
  std::uint64_t orders = 0;
};
ISOTICK_FIELDS(Purse, coins, orders);

struct Clock {
  std::uint64_t time = 0;     ///< The frames that were not paused.
  std::uint64_t dice = 0;     ///< Rolled once in each of those.
  std::uint64_t history = 0;  ///< Depends on every `Add` so far, and on their order.
  std::int32_t players = 0;
};
ISOTICK_FIELDS(Clock, time, dice, history, players);

inline constexpr std::uint32_t board_side = 4;

struct State {
  Clock clock;
  std::map<Owner, Purse> purses;
  std::array<std::uint8_t, std::size_t{board_side} * board_side> board{};
};
ISOTICK_FIELDS(State, clock, purses, board);

inline std::uint64_t roll(std::uint64_t dice) {
  return dice * 6364136223846793005U + 1442695040888963407U;
}

class ToySimulation : public Simulation {
 public:
  /// `ballast` is state that never changes, to make a save as large as a test needs.
  explicit ToySimulation(State first, Bytes ballast = {})
      : state{std::move(first)},
        ballast_{std::move(ballast)},
        ballast_hash_{hash_bytes(ballast_)} {}

  static const ToySimulation& of(const Simulation& simulation) {
    return static_cast<const ToySimulation&>(simulation);
  }

  void step(const Step& step) override {
    for (const Command& command : step.commands) apply(command);
    finished("commands");
    if (step.paused) return;

    ++state.clock.time;
    state.clock.dice = roll(state.clock.dice);
    finished("roll_dice");

    for (auto& [owner, purse] : state.purses) purse.coins += state.clock.time % 10 == 0 ? 1 : 0;
    finished("pay_wages");
  }

  [[nodiscard]] Hash hash() const override { return hash_bytes(encode(state)) + ballast_hash_; }

  [[nodiscard]] Bytes save() const override {
    StateWriter writer;
    writer.single("clock", state.clock);

    ByteWriter rows =
        writer.begin({.name = "purse", .kind = SectionKind::Rows, .shape = shape_of<Purse>()});
    for (const auto& [owner, purse] : state.purses) {
      rows.put(static_cast<std::uint64_t>(owner));
      rows.put_bytes(encode(purse));
    }

    writer.begin({.name = "board",
                  .kind = SectionKind::Grid,
                  .shape = shape_of<std::uint8_t>(),
                  .extent = {board_side, board_side, 1},
                  .bytes = state.board});
    if (!ballast_.empty()) writer.single("ballast", ballast_);
    return std::move(writer).finish();
  }

  [[nodiscard]] Value::Record figures() const override {
    return {{"time", integer_value(state.clock.time)}};
  }

  bool watch_systems(const std::function<void(std::string_view)>& after) override {
    after_ = after;
    return true;
  }

  bool plant_desync() override {
    ++state.purses[Owner{0}].coins;
    return true;
  }

  State state;

 protected:
  void finished(std::string_view system) const {
    if (after_) after_(system);
  }

 private:
  template <class T>
  static std::optional<T> read(const Order& order) {
    const Result<Bytes> canonical = from_table(shape_of<T>(), order.payload);
    return canonical ? decode<T>(*canonical) : std::nullopt;
  }

  void apply(const Command& command) {
    const auto* order = std::get_if<Order>(&command.action);
    if (order == nullptr) {
      state.clock.players += std::holds_alternative<Joined>(command.action) ? 1 : -1;
    } else if (const auto add = order->type == 0 ? read<Add>(*order) : std::nullopt) {
      Purse& purse = state.purses[command.owner];
      purse.coins += add->amount;
      ++purse.orders;
      state.clock.history = roll(state.clock.history) + static_cast<std::uint32_t>(add->amount);
    } else if (const auto paint = order->type == 1 ? read<Paint>(*order) : std::nullopt) {
      if (paint->x >= board_side || paint->y >= board_side) return;
      state.board[paint->y * board_side + paint->x] =
          static_cast<std::uint8_t>(static_cast<unsigned>(command.owner) + 1);
    }
  }

  Bytes ballast_;
  Hash ballast_hash_;
  std::function<void(std::string_view)> after_;
};

/// `MatchSettings::seed` sets the dice, and `MatchSettings::data` is the ballast.
class ToyGame : public Game {
 public:
  explicit ToyGame(std::uint32_t version = 1) : version_{version} {}

  [[nodiscard]] RulesIdentity identity() const override { return {"toy", version_, {}}; }
  [[nodiscard]] std::span<const CommandType> commands() const override { return commands_; }

  Result<std::unique_ptr<Simulation>> start(const MatchSettings& settings) const override {
    return make({.clock = {.dice = settings.seed}}, settings.data);
  }

  Result<std::unique_ptr<Simulation>> load(ByteView bytes) const override {
    const Result<SavedState> saved = SavedState::read(bytes);
    ISOTICK_TRY(saved);
    const Result<Clock> clock = saved->single<Clock>("clock");
    Result<Bytes> ballast = saved->single<Bytes>("ballast");
    const Result<Bytes> purses = saved->bytes_as("purse", SectionKind::Rows, shape_of<Purse>());
    ISOTICK_TRY(clock);
    ISOTICK_TRY(ballast);
    ISOTICK_TRY(purses);

    State state{.clock = *clock};
    for (ByteReader rows{*purses}; !rows.rest().empty();) {
      const auto owner = static_cast<Owner>(rows.take<std::uint64_t>());
      state.purses[owner] = detail::take<Purse>(rows);
    }

    const Section* board = saved->find("board");
    if (board == nullptr || board->bytes.size() != state.board.size()) return Error{"no board"};
    std::copy(board->bytes.begin(), board->bytes.end(), state.board.begin());
    return make(std::move(state), std::move(*ballast));
  }

  /// Words apart by spaces: `seed N`, `ticks N`, `bot OWNER` and `add TICK AMOUNT`.
  Result<Scenario> read_scenario(const std::string& path) const override {
    std::ifstream in{path};
    if (!in) return Error{path + ": cannot be opened"};

    Scenario scenario{.settings = {.slots = {{Owner{0}}, {Owner{1}}, {Owner{2}}, {Owner{3}}}}};
    std::string word;
    std::uint64_t number = 0;
    while (in >> word >> number) {
      if (word == "seed") scenario.settings.seed = number;
      if (word == "ticks") scenario.ticks = number;
      if (word == "bot") scenario.bots.push_back(static_cast<Owner>(number));
      if (Add add; word == "add" && in >> add.amount) {
        scenario.orders.push_back({number, Owner{0}, order(add)});
      }
    }
    if (!in.eof()) return Error{path + ": is not a toy scenario"};

    scenario.simulation = *start(scenario.settings);
    return scenario;
  }

  [[nodiscard]] std::unique_ptr<Bot> make_bot(Owner /*owner*/) const override {
    return std::make_unique<ToyBot>(commands_);
  }

 protected:
  /// A test's own game overrides this to make its own kind of simulation.
  [[nodiscard]] virtual std::unique_ptr<Simulation> make(State state, Bytes ballast) const {
    return std::make_unique<ToySimulation>(std::move(state), std::move(ballast));
  }

 private:
  /// Orders about every fourth tick, as the dice say.
  class ToyBot final : public Bot {
   public:
    explicit ToyBot(std::vector<CommandType> types) : types_{std::move(types)} {}

    std::vector<Order> think(const Simulation& simulation) override {
      const std::uint64_t dice = ToySimulation::of(simulation).state.clock.dice;
      if (dice >> 62 != 0) return {};
      return {make_order(types_, Add{static_cast<std::int32_t>(dice >> 56)})};
    }

   private:
    std::vector<CommandType> types_;
  };

  std::uint32_t version_;
  std::vector<CommandType> commands_{{"add", shape_of<Add>()}, {"paint", shape_of<Paint>()}};
};

}  // namespace isotick::toy
