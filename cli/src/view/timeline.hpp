#pragma once

#include <map>
#include <optional>

#include <isotick/core/picture.hpp>
#include <isotick/replay/playback.hpp>

namespace isotick::cli::view {

/// Finds a replay's commands and alerts. Alerts are not recorded, so it plays its own copy.
class Timeline {
 public:
  /// Marks of one kind that are closer than this share of the replay are counted as one.
  static constexpr Tick max_marks = 400;

  /// The game must outlive it.
  Timeline(const Game& game, const replay::Replay& replay);

  [[nodiscard]] bool is_done() const { return stretch_ == replay_.stretches().size(); }

  /// Looks at one more tick.
  void advance();

  [[nodiscard]] Value describe() const;

 private:
  struct Mark {
    Tick tick = 0;  ///< Of the first.
    std::uint64_t count = 0;
  };

  using Marks = std::map<Tick, Mark>;

  void add(Marks& marks, Tick tick, std::uint64_t count) const;
  Result<> enter(const replay::Stretch& stretch);
  Result<> survey_frame();

  const Game* game_;
  replay::Replay replay_;
  Tick ticks_per_mark_;

  std::size_t stretch_ = 0;
  std::optional<replay::Replica> replica_;
  std::optional<replay::FrameReader> frames_;
  std::vector<Signal> signals_;

  Marks commands_;
  Marks alerts_;
  Marks keyframes_;
  Marks damage_;
};

}  // namespace isotick::cli::view
