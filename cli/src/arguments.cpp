#include "arguments.hpp"

#include <charconv>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/header.hpp>

namespace isotick::cli {
namespace {

/// Decimal only: CLI11's own conversion would read 010 as eight, and -1 as a huge number.
std::uint64_t whole_number(const std::string& flag, const std::string& text, Flags::Range range) {
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc{} || end != text.data() + text.size() || number < range.least ||
      number > range.most) {
    throw CLI::ValidationError{flag, fmt::format("expected a whole number from {} to {}, not {}",
                                                 range.least, range.most, in_quotes(text))};
  }
  return number;
}

class AppFlags final : public Flags {
 public:
  explicit AppFlags(CLI::App& app) : app_{app} {}

  void add(const std::string& name, bool& value, const std::string& help) override {
    app_.add_flag_callback(
        name, [&value] { value = true; }, help);
  }

  void add(const std::string& name, std::string& value, const std::string& help) override {
    add_text(name, help, [&value](const std::string& text) {
      value = text;
    })->required(!name.starts_with('-'));
  }

  void add(const std::string& name, std::optional<std::string>& value,
           const std::string& help) override {
    add_text(name, help, [&value](const std::string& text) { value = text; });
  }

  void add(const std::string& name, std::vector<std::string>& values,
           const std::string& help) override {
    app_.add_option(name, values, help)->required(!name.starts_with('-'));
  }

  void add(const std::string& name, std::optional<std::uint64_t>& value, Range range,
           const std::string& help) override {
    add_text(name, help, [=, &value](const std::string& text) {
      value = whole_number(name, text, range);
    })->type_name("N");
  }

  void require(const std::string& name) override { app_.get_option(name)->required(); }
  void allow_none(const std::string& name) override { app_.get_option(name)->required(false); }
  void hide(const std::string& name) override { app_.get_option(name)->group(""); }

 private:
  CLI::Option* add_text(const std::string& name, const std::string& help,
                        const std::function<void(const std::string&)>& take) {
    return app_.add_option_function<std::string>(name, take, help);
  }

  CLI::App& app_;
};

/// Refuses a mistyped flag by name, before CLI11 can take its value for a file.
Result<> check_flag_names(const CLI::App& app, const std::vector<std::string>& arguments) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }

  const std::vector<std::string_view> known{flags.begin(), flags.end()};
  for (const std::string& argument : arguments) {
    if (argument == "--") break;

    const std::string flag = argument.substr(0, argument.find('='));
    if (flag.starts_with("--") && std::find(known.begin(), known.end(), flag) == known.end()) {
      return Error{unknown_word("flag", flag, known)};
    }
  }
  return {};
}

Result<Invocation> parse_subcommand(const std::string& program, Subcommand& subcommand,
                                    std::vector<std::string> arguments) {
  CLI::App app{subcommand.summary(), program + " " + subcommand.name()};
  AppFlags flags{app};
  subcommand.declare(flags);
  app.add_flag("--json")->description("Make the last line of output one JSON object");
  ISOTICK_TRY(check_flag_names(app, arguments));

  try {
    std::reverse(arguments.begin(), arguments.end());
    app.parse(arguments);
  } catch (const CLI::Success&) {
    return Invocation{.help = app.help()};
  } catch (const CLI::Error& error) {
    return Error{fmt::format("{}; see `{} --help`", printable(error.what()), app.get_name())};
  }
  return Invocation{.subcommand = &subcommand};
}

std::string overview(const std::string& program, const Subcommands& subcommands) {
  std::string text = fmt::format("Usage: {} COMMAND ...\n\n", program);
  for (const auto& subcommand : subcommands) {
    text += fmt::format("  {:<9}{}\n", subcommand->name(), subcommand->summary());
  }
  return text + fmt::format("\n`{} COMMAND --help` lists a command's flags.", program);
}

}  // namespace

Result<Invocation> parse_arguments(const std::string& program, const Game& game,
                                   const Subcommands& subcommands,
                                   std::vector<std::string> arguments) {
  if (arguments.empty()) return Error{"no command was given\n\n" + overview(program, subcommands)};

  const std::string word = arguments.front();
  arguments.erase(arguments.begin());
  if (word == "--help" || word == "-h" || word == "help") {
    return Invocation{.help = overview(program, subcommands)};
  }
  if (word == "--version") {
    return Invocation{.help = fmt::format("{} on {}\n{}", replay::this_build(),
                                          replay::this_platform(), to_string(game.identity()))};
  }

  std::vector<std::string> names;
  for (const auto& subcommand : subcommands) {
    if (subcommand->name() == word) return parse_subcommand(program, *subcommand, arguments);
    names.push_back(subcommand->name());
  }
  return Error{
      unknown_word("command", word, std::vector<std::string_view>{names.begin(), names.end()})};
}

}  // namespace isotick::cli
