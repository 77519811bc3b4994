#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "divergence.hpp"
#include "subcommands.hpp"

namespace isotick::cli {
namespace {

Report report_divergence(Console& console, const replay::Divergence& divergence) {
  std::vector<std::string> lines;
  add_lines(divergence, lines);
  for (const std::string& line : lines) console.say(line);

  Report report{.json = {{"ok", {false}}}, .fault = Fault::Desync};
  add_json(divergence, report.json);
  return report;
}

void say_origin(Console& console, const replay::Replay& file) {
  const replay::Header& header = file.header();
  console.say(fmt::format("{} was recorded under {}, by {} on {}.", file.name(),
                          to_string(header.rules), printable(header.build),
                          printable(header.platform)));
}

Result<Report> diff_one(const Context& context, const replay::Replay& file) {
  const Result<std::optional<replay::Divergence>> found =
      replay::explain_desync(*context.game, file);
  ISOTICK_TRY(found);

  const std::optional<replay::Divergence>& divergence = *found;
  if (!divergence) {
    return Error{file.name() +
                 ": is no desync report, and it verifies; give a second replay to compare it with"};
  }
  return report_divergence(context.console, *divergence);
}

Result<Report> diff_two(const Context& context, const replay::Replay& a, const replay::Replay& b) {
  Console& console = context.console;
  const Result<replay::Comparison> comparison = replay::diff_replays(*context.game, a, b);
  ISOTICK_TRY(comparison);

  const bool same_rules = a.header().rules == b.header().rules;
  if (comparison->divergence || !same_rules) {
    say_origin(console, a);
    say_origin(console, b);
  }
  if (!same_rules) {
    console.log("The rules differ, so only the fields that both have are compared, at keyframes: " +
                describe_mismatch(a.header().rules, "A", b.header().rules, "B"));
  }
  if (const auto& divergence = comparison->divergence)
    return report_divergence(console, *divergence);

  console.say(fmt::format("No difference from tick {} to tick {}.", comparison->first_tick,
                          comparison->last_tick));
  for (const replay::Replay* file : {&a, &b}) {
    if (file->first_tick() == comparison->first_tick && file->last_tick() == comparison->last_tick)
      continue;
    console.say(fmt::format("{} is longer: it has ticks {} to {}.", file->name(),
                            file->first_tick(), file->last_tick()));
  }

  Report report{.json = {{"ok", {true}},
                         {"tick", {}},
                         {"first_tick", integer_value(comparison->first_tick)},
                         {"last_tick", integer_value(comparison->last_tick)}}};
  add_json(replay::StateDiff{}, report.json);
  return report;
}

class Diff final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "diff"; }

  [[nodiscard]] std::string summary() const override {
    return "Show the first tick and the fields in which two replays, or a desync's states, differ";
  }

  void declare(Flags& flags) override {
    flags.add("a", a_, "A replay; or, alone, a desync report or a replay that fails verify");
    flags.add("b", b_, "A replay to compare it with");
  }

  Result<Report> run(const Context& context) override {
    const Result<replay::Replay> a = replay::Replay::open(a_);
    ISOTICK_TRY(a);
    if (!b_) return diff_one(context, *a);

    const Result<replay::Replay> b = replay::Replay::open(*b_);
    ISOTICK_TRY(b);
    return diff_two(context, *a, *b);
  }

 private:
  std::string a_;
  std::optional<std::string> b_;
};

}  // namespace

std::unique_ptr<Subcommand> diff_subcommand() {
  return std::make_unique<Diff>();
}

}  // namespace isotick::cli
