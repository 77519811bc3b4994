#include <algorithm>
#include <cstdio>
#include <new>

#include <isotick/cli/main.hpp>
#include <isotick/core/text.hpp>

#include "arguments.hpp"
#include "subcommands.hpp"
#include "terminal.hpp"

namespace isotick::cli {
namespace {

Result<Report> invoke(const Context& context, const Subcommands& subcommands,
                      const std::vector<std::string>& arguments) try {
  const Result<Invocation> invocation =
      parse_arguments(context.program, *context.game, subcommands, arguments);
  if (!invocation) return invocation.error();
  if (invocation->subcommand != nullptr) return invocation->subcommand->run(context);

  context.console.say(invocation->help);
  return Report{.json = {{"help", {invocation->help}}}};
} catch (const std::bad_alloc&) {
  return Error{"there is not enough memory for this input"};
}

/// A command that failed part of the way has more keys than `error`, and needs `ok` all the same.
void mark_failure(Report& report) {
  const auto has = [&](std::string_view key) {
    return std::any_of(report.json.begin(), report.json.end(),
                       [key](const NamedValue& field) { return field.name == key; });
  };
  if (report.fault && has("error") && !has("ok")) {
    report.json.insert(report.json.begin(), NamedValue{"ok", {false}});
  }
}

}  // namespace

int main(const SharedGame& game, int argc, char** argv, Subcommands extra) {
  for (auto& stock : stock_subcommands()) extra.push_back(std::move(stock));

  const std::vector<std::string> arguments{argv + std::min(argc, 1), argv + argc};
  const std::string program = argc > 0 ? printable(argv[0]) : game->identity().name;
  const std::string short_name = program.substr(program.find_last_of("/\\") + 1);
  Terminal terminal{std::find(arguments.begin(), arguments.end(), "--json") != arguments.end()};

  Result<Report> report = invoke({game, terminal, program}, extra, arguments);
  if (!report) {
    const Error error = report.error();
    terminal.log(short_name + ": " + error.message);
    report = Report{.json = {{"error", {error.message}}}, .fault = error.fault};
  }
  mark_failure(*report);
  const std::optional<Fault> fault = report->fault;
  if (terminal.wants_json()) terminal.print_report(std::move(*report));

  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    terminal.log(short_name + ": standard output could not be written");
    return static_cast<int>(Fault::Io);
  }
  return fault ? static_cast<int>(*fault) : 0;
}

}  // namespace isotick::cli
