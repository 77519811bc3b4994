#include "reapplied_match.hpp"

#include <fmt/core.h>

#include "divergence.hpp"

namespace isotick::cli {

Result<replay::Frame> ReappliedMatch::close_frame(const replay::Replica& replica,
                                                  Tick hash_interval) {
  Result<replay::Frame> frame =
      replica.tick() < commands_.last_tick() ? commands_.next_frame() : replay::Frame{};
  ISOTICK_TRY(frame);
  return replica.close_frame(std::move(frame->commands), frame->paused, hash_interval);
}

Result<> ReappliedMatch::compare(Console& console, const replay::Replica& replica) {
  const Result<std::optional<replay::StateDiff>> compared = commands_.compare(replica);
  ISOTICK_TRY(compared);
  const std::optional<replay::StateDiff>& diff = *compared;
  if (!diff) return {};

  const Tick tick = replica.tick();
  keyframes_.push_back({Value::Record{{"tick", integer_value(tick)},
                                      {"difference_count", integer_value(diff->count)}}});

  std::vector<std::string> lines{
      diff->count == 0
          ? fmt::format("The keyframe at tick {} matches.", tick)
          : fmt::format("The keyframe at tick {} differs in {} fields.", tick, diff->count)};
  if (diff->count > 0 && !first_bad_tick_) {
    first_bad_tick_ = tick;
    first_diff_ = *diff;
    lines.front() += " As recorded, against now:";
    add_lines(*diff, lines);
  }

  for (const std::string& line : lines) console.say(line);
  return {};
}

void ReappliedMatch::conclude(Console& console, Report& report) const {
  if (const std::uint64_t dropped = commands_.dropped_orders(); dropped > 0) {
    console.log(
        fmt::format("{} orders were left out, since these rules have no place for them.", dropped));
  }
  if (first_bad_tick_) report.fault = Fault::Desync;

  Value::Record& json = report.json;
  json.push_back({"ok", {!first_bad_tick_}});
  json.push_back({"first_bad_tick", first_bad_tick_ ? integer_value(*first_bad_tick_) : Value{}});
  json.push_back({"dropped_orders", integer_value(commands_.dropped_orders())});
  json.push_back({"keyframes", {keyframes_}});
  add_json(first_diff_, json);
}

}  // namespace isotick::cli
