#include "growth.hpp"

#include <algorithm>

#include <isotick/colony/colony.hpp>

#include "cli/program/path.hpp"
#include "cli/src/arguments.hpp"
#include "cli/src/subcommands.hpp"

namespace isotick::bench {
namespace {

// Ten times the work, which no longer fits the processor's caches.
constexpr double most_growth = 13;

/// Words its JSON as a terminal would, and drops everything.
class SilentConsole final : public cli::Console {
 public:
  explicit SilentConsole(bool wants_json) : wants_json_{wants_json} {}

  void say(std::string_view /*line*/) override {}
  void log(std::string_view /*line*/) override {}
  void progress(std::string_view /*line*/) override {}
  void print_json(const Value& value) override { benchmark::DoNotOptimize(to_json(value)); }
  [[nodiscard]] bool wants_json() const override { return wants_json_; }

 private:
  bool wants_json_;
};

}  // namespace

void report_growth(benchmark::State& state, const std::string& tenfold, const std::string& usual,
                   const std::function<double(int scale)>& seconds_at) {
  const double ratio = times_faster(
      state, [&] { return seconds_at(1); }, [&] { return seconds_at(10); });
  report({tenfold, usual, ratio, "times as long", at_most(most_growth)});
}

double seconds_of_command(const std::vector<std::string>& arguments) {
  const SharedGame game{colony::rules()};
  cli::Subcommands subcommands = cli::stock_subcommands();
  subcommands.push_back(cli::path_subcommand());
  cli::Subcommand& command =
      *cli::parse_arguments("isotick", *game, subcommands, arguments)->subcommand;

  SilentConsole console{std::find(arguments.begin(), arguments.end(), "--json") != arguments.end()};
  return seconds_of([&] { benchmark::DoNotOptimize(*command.run({game, console, "isotick"})); });
}

}  // namespace isotick::bench
