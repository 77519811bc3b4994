// Conway's Life on a shared board: a simulation of its own, with no World and no link to sim.
// An order is the game's own two bytes: the column and the row at which to drop a glider.

#include <isotick/cli/main.hpp>
#include <isotick/core/rng.hpp>
#include <isotick/core/saved_state.hpp>

using namespace isotick;

constexpr unsigned side = 64;

/// A bit for each cell. The edges wrap round.
using Rows = std::array<std::uint64_t, side>;

class Board final : public Simulation {
 public:
  explicit Board(const Rows& rows) : rows_{rows} {}

  void step(const Step& step) override {
    for (const Command& command : step.commands) {
      const auto* order = std::get_if<Order>(&command.action);
      if (order != nullptr && order->payload.size() == 2) {
        drop_glider(order->payload[0], order->payload[1]);
      }
    }
    if (!step.paused) rows_ = next_generation();
  }

  [[nodiscard]] Hash hash() const override { return hash_bytes(encode(rows_)); }

  // Any bytes would do. With a StateWriter, `diff` and `inspect` can name the fields.
  [[nodiscard]] Bytes save() const override {
    StateWriter out;
    out.single("rows", rows_);
    return std::move(out).finish();
  }

 private:
  void drop_glider(unsigned x, unsigned y) {
    for (const std::uint64_t cells : {0b010U, 0b100U, 0b111U}) {
      rows_[y++ % side] |= std::rotl(cells, static_cast<int>(x));
    }
  }

  [[nodiscard]] Rows next_generation() const {
    Rows next{};
    for (unsigned y = 0; y < side; ++y) {
      for (unsigned x = 0; x < side; ++x) {
        const int living = living_around(x, y);
        const bool is_alive = (rows_[y] >> x & 1) != 0;
        if (living == 3 || (living == 4 && is_alive)) next[y] |= std::uint64_t{1} << x;
      }
    }
    return next;
  }

  /// Of the nine cells centred on this one.
  [[nodiscard]] int living_around(unsigned x, unsigned y) const {
    const std::uint64_t columns = std::rotl(std::uint64_t{0b111}, static_cast<int>(x) - 1);
    return std::popcount(rows_[(y - 1) % side] & columns) + std::popcount(rows_[y] & columns) +
           std::popcount(rows_[(y + 1) % side] & columns);
  }

  Rows rows_;
};

class GliderGun final : public Bot {
 public:
  explicit GliderGun(Owner owner) : rng_{static_cast<std::uint64_t>(owner)} {}

  std::vector<Order> think(const Simulation& /*simulation*/) override {
    if (rng_.below(20) != 0) return {};
    return {{.payload = {rng_.below<std::uint8_t>(side), rng_.below<std::uint8_t>(side)}}};
  }

 private:
  Rng rng_;
};

class Life final : public Game {
 public:
  [[nodiscard]] RulesIdentity identity() const override { return {"life", 1}; }

  Result<std::unique_ptr<Simulation>> start(const MatchSettings& /*settings*/) const override {
    return {std::make_unique<Board>(Rows{})};
  }

  Result<std::unique_ptr<Simulation>> load(ByteView saved) const override {
    const Result<SavedState> state = SavedState::read(saved);
    const Result<Rows> rows = state ? state->single<Rows>("rows") : state.error();
    if (!rows) return rows.error();
    return {std::make_unique<Board>(*rows)};
  }

  [[nodiscard]] std::unique_ptr<Bot> make_bot(Owner owner) const override {
    return std::make_unique<GliderGun>(owner);
  }
};

int main(int argc, char** argv) {
  return cli::main(Life{}, argc, argv);
}
