// The toy game on the whole command line. TOY_BUG names a bug to plant in it, if any.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>

#include <isotick/cli/main.hpp>

#include "support/toy_game.hpp"

namespace isotick::toy {
namespace {

constexpr std::uint64_t buggy_time = 15;

/// Offers every hook, and has a system that pays a bonus of 0, unless a bug gets in the way.
class BonusSimulation final : public ToySimulation {
 public:
  BonusSimulation(State first, std::string bug)
      : ToySimulation{std::move(first)}, bug_{std::move(bug)} {}

  void step(const Step& step) override {
    stale_hash_.reset();
    ToySimulation::step(step);
    ++steps_;
    if (!cached_time_) cached_time_ = state.clock.time;

    if (state.clock.time == buggy_time) {
      if (bug_ == "unmarked_write") stale_hash_ = hash();
      state.purses[Owner{3}].coins += bonus();
    }
    finished("pay_bonus");
  }

  [[nodiscard]] Hash hash() const override { return stale_hash_.value_or(ToySimulation::hash()); }
  [[nodiscard]] std::optional<Hash> full_hash() const override { return ToySimulation::hash(); }

  bool use_threads(const ParallelFor& parallel_for) override {
    threads_ = parallel_for;
    return true;
  }

  bool drop_caches() override {
    cached_time_.reset();
    return true;
  }

  bool sample_queries(std::uint64_t /*seed*/) const override {
    ++queries_;
    return true;
  }

 private:
  [[nodiscard]] std::int64_t bonus() const {
    if (bug_ == "clock") return std::chrono::steady_clock::now().time_since_epoch().count();
    if (bug_ == "pointer_order") return rising_addresses();
    if (bug_ == "unlisted_state") return steps_;
    if (bug_ == "cache_as_state") return static_cast<std::int64_t>(cached_time_.value_or(0));
    if (bug_ == "order_of_results") return results_out_of_order();
    if (bug_ == "writing_reader") return queries_;
    if (bug_ == "crash") std::abort();
    return bug_ == "other_platform" ? 1 : 0;
  }

  static std::int64_t rising_addresses() {
    std::vector<Bytes> blocks(1000, Bytes(600));
    std::int64_t rising = 0;
    for (std::size_t i = 1; i < blocks.size(); ++i) {
      rising += std::less<>{}(blocks[i - 1].data(), blocks[i].data()) ? 1 : 0;
    }
    return rising > 900 ? 1 : 0;
  }

  [[nodiscard]] std::int64_t results_out_of_order() const {
    constexpr std::size_t count = 1000;
    std::atomic<std::size_t> finished = 0;
    std::atomic<std::size_t> in_order = 0;
    const auto work = [&](std::size_t index) { in_order += finished++ == index ? 1 : 0; };

    if (threads_) {
      threads_(count, work);
    } else {
      for (std::size_t index = 0; index < count; ++index) work(index);
    }
    return in_order == count ? 0 : 1;
  }

  std::string bug_;
  std::int64_t steps_ = 0;
  std::optional<std::uint64_t> cached_time_;
  mutable std::int64_t queries_ = 0;
  std::optional<Hash> stale_hash_;
  ParallelFor threads_;
};

class BonusGame final : public ToyGame {
 public:
  BonusGame(std::uint32_t version, std::string bug) : ToyGame{version}, bug_{std::move(bug)} {}

 private:
  [[nodiscard]] std::unique_ptr<Simulation> make(State state, Bytes /*ballast*/) const override {
    return std::make_unique<BonusSimulation>(std::move(state), bug_);
  }

  std::string bug_;
};

SharedGame choose_game(const std::string& bug, bool is_twin) {
  if (bug == "no_hooks") return ToyGame{};
  if (bug == "new_version") return BonusGame{2, ""};
  if (bug == "new_outcomes") return BonusGame{2, "other_platform"};
  if (bug == "crash" && !is_twin) return BonusGame{1, ""};
  return BonusGame{1, bug};
}

}  // namespace
}  // namespace isotick::toy

int main(int argc, char** argv) {
  const char* bug = std::getenv("TOY_BUG");
  const bool is_twin = std::find(argv, argv + argc, std::string_view{"--twin-in"}) != argv + argc;
  return isotick::cli::main(isotick::toy::choose_game(bug != nullptr ? bug : "", is_twin), argc,
                            argv);
}
