#include <fmt/core.h>

#include <isotick/replay/cut.hpp>

#include "named_files.hpp"
#include "subcommands.hpp"

namespace isotick::cli {
namespace {

class Cut final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "cut"; }

  [[nodiscard]] std::string summary() const override {
    return "Make a shorter replay, or a save if it is of one tick";
  }

  void declare(Flags& flags) override {
    flags.add("replay", path_, "The replay to cut from");
    flags.add("--from", from_, {}, "The first tick to keep (default: its first)");
    flags.add("--to", to_, {}, "The last tick to keep (default: its last)");
    flags.add("--out", out_, "The file to write");
    flags.require("--out");
    flags.add("--force", force_, "Replace that file if it exists");
  }

  Result<Report> run(const Context& context) override {
    ISOTICK_TRY(check_outputs({.inputs = {path_}, .outputs = {out_}}));

    const Result<replay::Replay> file = replay::Replay::open(path_);
    ISOTICK_TRY(file);
    const Tick from = from_.value_or(file->first_tick());
    const Tick to = to_.value_or(file->last_tick());

    const Result<replay::SharedStorage> out =
        replay::create_file(out_, force_ ? replay::Overwrite::Allow : replay::Overwrite::Refuse);
    ISOTICK_TRY(out);
    ISOTICK_TRY(replay::cut(*context.game, *file, from, to, *out));

    const std::string what = from == to ? fmt::format("a save of tick {}", from)
                                        : fmt::format("ticks {} to {}", from, to);
    context.console.say(fmt::format("Wrote {} to {}.", what, (*out)->name()));
    return Report{.json = {{"first_tick", integer_value(from)},
                           {"last_tick", integer_value(to)},
                           {"replay", {out_}}}};
  }

 private:
  std::string path_;
  std::optional<std::uint64_t> from_;
  std::optional<std::uint64_t> to_;
  std::string out_;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> cut_subcommand() {
  return std::make_unique<Cut>();
}

}  // namespace isotick::cli
