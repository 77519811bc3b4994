#include "divergence.hpp"

#include <fmt/core.h>

namespace isotick::cli {
namespace {

using Cause = replay::Divergence::Cause;

constexpr std::size_t max_printed_differences = 20;

Value text_list(const std::vector<std::string>& texts) {
  Value::List list;
  for (const std::string& text : texts) list.push_back({text});
  return {std::move(list)};
}

std::string headline(const replay::Divergence& divergence) {
  const Tick tick = divergence.tick;
  if (divergence.cause == Cause::Start) {
    return fmt::format("They differ from the start, at tick {}.", tick);
  }
  if (divergence.cause == Cause::Commands) {
    return fmt::format(
        "They part at tick {}, because frame {} holds other commands. That is no desync.", tick,
        tick - 1);
  }
  return fmt::format("The outcome first differs at tick {}, with the same input.", tick);
}

void add_fields(const replay::Divergence& divergence, std::vector<std::string>& lines) {
  const std::optional<Tick> tick = divergence.fields_tick;
  if (!tick) {
    lines.emplace_back(
        "No fields can be shown: this build does not reproduce both states, and no later keyframe "
        "holds them.");
    return;
  }
  if (divergence.fields.count == 0) {
    lines.push_back(fmt::format("No saved field differs at tick {}.", *tick));
    return;
  }

  const bool is_later = tick != divergence.tick;
  lines.push_back(
      fmt::format("At tick {}{}, A against B:", *tick,
                  is_later ? ", the first after it at which both states can be had" : ""));
  add_lines(divergence.fields, lines);
}

}  // namespace

void add_lines(const replay::StateDiff& diff, std::vector<std::string>& lines) {
  const std::size_t printed = std::min(diff.listed.size(), max_printed_differences);
  for (std::size_t i = 0; i < printed; ++i) lines.push_back("  " + to_string(diff.listed[i]));
  if (diff.count > printed) lines.push_back(fmt::format("  and {} more", diff.count - printed));
}

void add_lines(const replay::Divergence& divergence, std::vector<std::string>& lines) {
  lines.push_back(fmt::format("A is {}, and B is {}.", divergence.a_name, divergence.b_name));
  lines.push_back(headline(divergence));
  for (const std::string& command : divergence.a_commands) lines.push_back("  in A: " + command);
  for (const std::string& command : divergence.b_commands) lines.push_back("  in B: " + command);

  add_fields(divergence, lines);
  lines.insert(lines.end(), divergence.notes.begin(), divergence.notes.end());
}

void add_json(const replay::StateDiff& diff, Value::Record& json) {
  Value::List differences;
  for (const replay::Difference& one : diff.listed) {
    differences.push_back(
        {Value::Record{{"entity", {one.entity}},
                       {"component", {one.component}},
                       {"field", {one.field}},
                       {"a", one.a},
                       {"b", one.b},
                       {"system", one.systems.empty() ? Value{} : Value{one.systems.back()}},
                       {"systems", text_list(one.systems)}}});
  }

  json.push_back({"differences", {std::move(differences)}});
  json.push_back({"difference_count", integer_value(diff.count)});
}

void add_json(const replay::Divergence& divergence, Value::Record& json) {
  const std::string cause = divergence.cause == Cause::Start      ? "start"
                            : divergence.cause == Cause::Commands ? "commands"
                                                                  : "outcome";
  const std::optional<Tick> fields_tick = divergence.fields_tick;

  json.push_back({"tick", integer_value(divergence.tick)});
  json.push_back({"cause", {cause}});
  json.push_back({"a_commands", text_list(divergence.a_commands)});
  json.push_back({"b_commands", text_list(divergence.b_commands)});
  json.push_back({"fields_tick", fields_tick ? integer_value(*fields_tick) : Value{}});
  add_json(divergence.fields, json);
  json.push_back({"notes", text_list(divergence.notes)});
}

}  // namespace isotick::cli
