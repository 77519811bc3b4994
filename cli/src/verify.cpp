#include <fmt/core.h>

#include <isotick/replay/verify.hpp>

#include "batch.hpp"
#include "subcommands.hpp"

namespace isotick::cli {
namespace {

constexpr std::size_t max_listed_faults = 5;

void list_faults(const replay::Replay& file, const replay::Verdict& verdict,
                 std::vector<std::string>& lines) {
  lines = verdict.damage;
  for (const replay::Mismatch& mismatch : verdict.mismatches) {
    lines.push_back(fmt::format("{}: {}", file.name(), mismatch.message));
  }

  if (const std::size_t count = lines.size(); count > max_listed_faults) {
    lines.resize(max_listed_faults);
    lines.push_back(fmt::format("  and {} more", count - max_listed_faults));
  }
}

Result<FileResult> verify_file(const Context& context, const std::string& path,
                               const ParallelFor& pool) {
  const Result<replay::Replay> file = replay::Replay::open(path);
  ISOTICK_TRY(file);
  const Result<replay::Verdict> verdict = replay::verify(*context.game, *file, pool);
  ISOTICK_TRY(verdict);

  const bool has_desync = !verdict->mismatches.empty();
  FileResult result;
  result.json = {
      {"tick", integer_value(verdict->tick)},
      {"hash", {to_string(verdict->hash)}},
      {"first_bad_tick", has_desync ? integer_value(verdict->mismatches.front().tick) : Value{}},
      {"ends_early", {!file->ends_cleanly()}}};

  if (verdict->ok()) {
    result.lines = {fmt::format("{}: verified from tick {} to tick {}, with hash {}.", file->name(),
                                file->first_tick(), verdict->tick, to_string(verdict->hash))};
  } else {
    list_faults(*file, *verdict, result.lines);
  }

  if (has_desync) {
    result.fault = Fault::Desync;
    result.lines.push_back("  It was " + replay::describe_builds(file->header()) + ".");
    result.lines.push_back(
        fmt::format("  For the fields: {} diff {}", context.program, file->name()));
  }
  if (!verdict->damage.empty()) {
    result.fault = Fault::BadInput;
    result.json.push_back({"error", {verdict->damage.front()}});
    result.lines.push_back(
        fmt::format("  For what can still be cut out: {} info {}", context.program, file->name()));
  } else if (!file->ends_cleanly()) {
    result.lines.push_back(fmt::format(
        "  It ends early, at tick {} (byte {}), as after a crash or while it is being written.",
        file->last_tick(), file->whole_bytes()));
  }
  return result;
}

class Verify final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "verify"; }

  [[nodiscard]] std::string summary() const override {
    return "Simulate replays again, and compare every hash";
  }

  void declare(Flags& flags) override {
    flags.add("replays", paths_, "Replays, or folders of them");
    batch_.declare(flags);
  }

  Result<Report> run(const Context& context) override {
    return batch_.run(context.console, name(), paths_, ".replay",
                      [&](const std::string& path, const ParallelFor& pool) {
                        return verify_file(context, path, pool);
                      });
  }

 private:
  std::vector<std::string> paths_;
  Batch batch_;
};

}  // namespace

std::unique_ptr<Subcommand> verify_subcommand() {
  return std::make_unique<Verify>();
}

}  // namespace isotick::cli
