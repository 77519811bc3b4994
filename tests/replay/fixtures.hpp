#pragma once

#include <thread>

#include <gmock/gmock.h>

#include "support/scratch_folder.hpp"
#include "support/toy_match.hpp"

namespace isotick::replay {

using testing::HasSubstr;
using toy::error_of;
using toy::ScratchFolder;
using toy::ToyGame;
using toy::ToyMatch;

inline const ToyGame& toy_game() {
  static const ToyGame game;
  return game;
}

inline Result<Replay> open_bytes(Bytes bytes) {
  return Replay::open(memory_storage(std::move(bytes)));
}

inline void on_two_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
  const auto every_other = [&](std::size_t first) {
    for (std::size_t index = first; index < count; index += 2) work(index);
  };
  std::thread second{every_other, 1};
  every_other(0);
  second.join();
}

/// Bytes that do not compress.
inline Bytes noise(std::size_t size) {
  Bytes bytes(size);
  std::uint64_t dice = 1;
  for (std::uint8_t& byte : bytes) {
    dice = toy::roll(dice);
    byte = static_cast<std::uint8_t>(dice >> 56);
  }
  return bytes;
}

}  // namespace isotick::replay
