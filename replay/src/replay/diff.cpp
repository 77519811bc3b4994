#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <isotick/replay/diff.hpp>
#include <isotick/replay/playback.hpp>

#include "replay/explain.hpp"

namespace isotick::replay {
namespace {

constexpr std::size_t max_listed_commands = 20;

/// One replay, within one of its stretches.
struct Side {
  const Replay& replay;
  const Stretch& stretch;

  /// The state that this side really held, if it kept one because it had diverged.
  [[nodiscard]] const KeyframeEntry* diverged_at(Tick tick) const {
    for (const KeyframeEntry& entry : stretch.evidence) {
      if (entry.tick == tick && entry.reason == KeyframeReason::Diverged) return &entry;
    }
    return nullptr;
  }

  /// The frame of the reader's tick. At the end there is none, and one without commands stands in.
  Result<Frame> next_frame(FrameReader& frames) const {
    const Tick tick = frames.tick();
    Result<Frame> frame = tick < stretch.last_tick ? frames.next() : Frame{tick, stretch.last_hash};
    if (const KeyframeEntry* diverged = diverged_at(tick); frame && diverged != nullptr) {
      frame->hash = diverged->hash;
    }
    return frame;
  }

  /// Nothing where there is no keyframe, and this build does not reproduce the state.
  Result<std::optional<Keyframe>> state(const Game& game, Tick tick) const {
    const KeyframeEntry* entry = diverged_at(tick);
    if (entry == nullptr) entry = stretch.keyframe_before(tick);
    if (entry->tick != tick && !replay.check_rules(game)) return std::optional<Keyframe>{};

    Result<Keyframe> keyframe =
        entry->tick == tick ? replay.read(*entry) : state_at(game, replay, tick);
    if (keyframe) return std::optional{std::move(*keyframe)};
    if (keyframe.error().fault == Fault::Desync) return std::optional<Keyframe>{};
    return keyframe.error();
  }
};

/// Compares the ticks that two stretches both have.
class OverlapDiff {
 public:
  OverlapDiff(const Game& game, Side a, Side b)
      : game_{game},
        a_{a},
        b_{b},
        same_rules_{a.replay.header().rules == b.replay.header().rules},
        first_{std::max(a.stretch.first_tick, b.stretch.first_tick)},
        last_{std::min(a.stretch.last_tick, b.stretch.last_tick)} {}

  [[nodiscard]] Tick first_tick() const { return first_; }
  [[nodiscard]] Tick last_tick() const { return last_; }

  /// False if there were no hashes to compare, and no two states either.
  [[nodiscard]] bool compared_states() const { return same_rules_ || compared_fields_; }

  Result<std::optional<Divergence>> run() {
    ISOTICK_TRY(compare_frames());
    if (!same_rules_) ISOTICK_TRY(compare_keyframes_before(found_ ? divergence_.tick : last_ + 1));
    if (!found_) return std::optional<Divergence>{};

    if (!divergence_.fields_tick) ISOTICK_TRY(find_fields());
    ISOTICK_TRY(name_systems(game_, a_.replay, divergence_));
    ISOTICK_TRY(name_systems(game_, b_.replay, divergence_));
    return std::optional{std::move(divergence_)};
  }

 private:
  Result<> compare_frames() {
    FrameReader a_frames = a_.replay.frames(a_.stretch, first_);
    FrameReader b_frames = b_.replay.frames(b_.stretch, first_);

    for (Tick tick = first_; !found_; ++tick) {
      const Result<Frame> a = a_.next_frame(a_frames);
      const Result<Frame> b = b_.next_frame(b_frames);
      ISOTICK_TRY(a);
      ISOTICK_TRY(b);

      if (same_rules_ && a->hash && b->hash && a->hash != b->hash) {
        diverge(tick == first_ ? Divergence::Cause::Start : Divergence::Cause::Outcome, tick);
      } else if (tick == last_) {
        break;
      } else {
        compare_commands(*a, *b);
      }
    }
    return {};
  }

  void compare_commands(const Frame& a, const Frame& b) {
    const auto alike = [this](const Command& x, const Command& y) { return is_alike(x, y); };
    auto [a_from, b_from] = std::mismatch(a.commands.begin(), a.commands.end(), b.commands.begin(),
                                          b.commands.end(), alike);
    if (a_from == a.commands.end() && b_from == b.commands.end() && a.paused == b.paused) return;

    const auto [a_to, b_to] =
        std::mismatch(a.commands.rbegin(), std::make_reverse_iterator(a_from), b.commands.rbegin(),
                      std::make_reverse_iterator(b_from), alike);
    diverge(Divergence::Cause::Commands, a.tick + 1);
    divergence_.a_commands = in_words(a_, {a_from, a_to.base()}, a.paused && !b.paused);
    divergence_.b_commands = in_words(b_, {b_from, b_to.base()}, b.paused && !a.paused);
  }

  // Other rules may number and lay out the same order otherwise, so there its words count.
  [[nodiscard]] bool is_alike(const Command& a, const Command& b) const {
    if (a.sender != b.sender || a.owner != b.owner) return false;

    const std::vector<CommandType>& types = a_.replay.header().commands;
    const auto* order = std::get_if<Order>(&a.action);
    const bool has_words =
        order != nullptr && order->type < types.size() && types[order->type].shape;
    if (a.action == b.action || same_rules_ || !has_words) return a.action == b.action;
    return describe(types, a) == describe(b_.replay.header().commands, b);
  }

  static std::vector<std::string> in_words(const Side& side, std::span<const Command> commands,
                                           bool is_paused) {
    std::vector<std::string> lines;
    if (is_paused) lines.emplace_back("a pause");
    for (const Command& command : commands.first(std::min(commands.size(), max_listed_commands))) {
      lines.push_back(describe(side.replay.header().commands, command));
    }
    if (commands.size() > max_listed_commands) {
      lines.push_back(fmt::format("and {} more", commands.size() - max_listed_commands));
    }
    return lines;
  }

  // Hashes mean nothing across rules, so the first keyframe that differs is all that can be found.
  Result<> compare_keyframes_before(Tick end) {
    std::optional<Tick> last_alike;
    for (const Tick tick : keyframe_ticks(first_)) {
      if (tick >= end) break;

      Divergence candidate;
      ISOTICK_TRY(compare_states(tick, candidate));
      if (!candidate.fields_tick) continue;
      if (candidate.fields.count == 0) {
        last_alike = tick;
        continue;
      }

      divergence_ = std::move(candidate);
      diverge(tick == first_ ? Divergence::Cause::Start : Divergence::Cause::Outcome, tick);
      if (last_alike) {
        divergence_.notes.push_back(
            fmt::format("They were last seen alike at tick {}.", *last_alike));
      }
      break;
    }
    return {};
  }

  Result<> find_fields() {
    std::set<Tick> ticks = keyframe_ticks(divergence_.tick);
    ticks.insert(divergence_.tick);

    for (const Tick tick : ticks) {
      ISOTICK_TRY(compare_states(tick, divergence_));
      if (divergence_.fields_tick) break;
    }
    return {};
  }

  // Leaves `into` as it is unless both states can be had.
  Result<> compare_states(Tick tick, Divergence& into) {
    const Result<std::optional<Keyframe>> a = a_.state(game_, tick);
    const Result<std::optional<Keyframe>> b = b_.state(game_, tick);
    ISOTICK_TRY(a);
    ISOTICK_TRY(b);

    const std::optional<Keyframe>& in_a = *a;
    const std::optional<Keyframe>& in_b = *b;
    if (!in_a || !in_b) return {};

    compared_fields_ = true;
    return set_fields(into, tick, in_a->state, in_b->state,
                      same_rules_ ? Compare::AllFields : Compare::SharedFields);
  }

  [[nodiscard]] std::set<Tick> keyframe_ticks(Tick from) const {
    std::set<Tick> ticks;
    for (const Side* side : {&a_, &b_}) {
      for (const KeyframeEntry& entry : side->stretch.keyframes) {
        if (entry.tick >= from && entry.tick <= last_) ticks.insert(entry.tick);
      }
    }
    return ticks;
  }

  void diverge(Divergence::Cause cause, Tick tick) {
    found_ = true;
    divergence_.cause = cause;
    divergence_.tick = tick;
    divergence_.a_name = a_.replay.name();
    divergence_.b_name = b_.replay.name();
  }

  const Game& game_;
  Side a_;
  Side b_;
  bool same_rules_;
  Tick first_;
  Tick last_;

  bool found_ = false;
  bool compared_fields_ = false;
  Divergence divergence_;
};

}  // namespace

Result<Comparison> diff_replays(const Game& game, const Replay& a, const Replay& b) {
  ISOTICK_TRY(a.check_undamaged());
  ISOTICK_TRY(b.check_undamaged());
  const std::string both = fmt::format("{} and {}", a.name(), b.name());
  if (a.header().rules.name != b.header().rules.name)
    return Error{both + " are of different games"};

  std::optional<Comparison> comparison;
  bool compared_states = false;
  auto in_a = a.stretches().begin();
  auto in_b = b.stretches().begin();

  while (in_a != a.stretches().end() && in_b != b.stretches().end()) {
    OverlapDiff overlap{game, {a, *in_a}, {b, *in_b}};
    ++(in_a->last_tick <= in_b->last_tick ? in_a : in_b);
    if (overlap.first_tick() > overlap.last_tick()) continue;

    Result<std::optional<Divergence>> divergence = overlap.run();
    ISOTICK_TRY(divergence);
    comparison = Comparison{comparison ? comparison->first_tick : overlap.first_tick(),
                            overlap.last_tick(), std::move(*divergence)};
    if (comparison->divergence) return *std::move(comparison);
    compared_states = compared_states || overlap.compared_states();
  }

  if (!comparison) {
    return Error{fmt::format("{} have no tick in common: one has {} to {}, and the other {} to {}",
                             both, a.first_tick(), a.last_tick(), b.first_tick(), b.last_tick())};
  }
  if (!compared_states) {
    return Error{both + " are from different rules, and have no keyframe at which to compare them"};
  }
  return *std::move(comparison);
}

}  // namespace isotick::replay
