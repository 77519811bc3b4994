#pragma once

// A game with no terrain, and the helpers that the test kit's own tests share.

#include <filesystem>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>

#include <isotick/replay/verify.hpp>
#include <isotick/testkit/google_test.hpp>

namespace isotick::testkit {

struct Total {
  std::int32_t value = 0;
};
ISOTICK_FIELDS(Total, value);

struct Add {
  std::int32_t amount = 0;
};
ISOTICK_FIELDS(Add, amount);

struct Added {
  Owner owner{};
  std::int32_t total = 0;
};
ISOTICK_FIELDS(Added, owner, total);

inline Rules counter_rules() {
  Rules rules{"counter", 1};
  rules.singleton<Total>("total");
  rules.event<Added>("added");

  rules.command<Add>("add", [](World& world, const Sender& sender, const Add& add) -> Result<> {
    world.edit_singleton<Total>().value += add.amount;
    world.emit(Added{sender.owner, world.singleton<Total>().value});
    return {};
  });
  rules.invariant("the total is not negative", [](const World& world) -> Result<> {
    if (world.singleton<Total>().value < 0) return Error{"overdrawn"};
    return {};
  });
  return rules;
}

/// An empty folder for one test's replays.
class ReplayFolder {
 public:
  ReplayFolder() { std::filesystem::create_directories(path); }
  ~ReplayFolder() { std::filesystem::remove_all(path); }

  [[nodiscard]] std::vector<std::string> files() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator{path}) {
      found.push_back(entry.path().string());
    }
    return found;
  }

  const std::string path = testing::TempDir() + "isotick-" + std::to_string(std::random_device{}());
};

inline replay::Verdict verify_file(const Game& game, const std::string& path) {
  return *replay::verify(game, *replay::Replay::open(*replay::open_file(path)));
}

}  // namespace isotick::testkit
