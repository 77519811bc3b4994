#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/core/game.hpp>

namespace isotick::cli {

/// Binds a subcommand's arguments to its members. A name without dashes is positional, and is
/// required unless it is bound to an optional.
class Flags {
 public:
  struct Range {
    std::uint64_t least = 0;
    std::uint64_t most = INT64_MAX;
  };

  virtual void add(const std::string& name, bool& value, const std::string& help) = 0;
  virtual void add(const std::string& name, std::string& value, const std::string& help) = 0;
  virtual void add(const std::string& name, std::optional<std::string>& value,
                   const std::string& help) = 0;
  virtual void add(const std::string& name, std::vector<std::string>& values,
                   const std::string& help) = 0;
  virtual void add(const std::string& name, std::optional<std::uint64_t>& value, Range range,
                   const std::string& help) = 0;

  /// Makes an option that was added a required one.
  virtual void require(const std::string& name) = 0;

  /// Lets a positional list that was added be empty.
  virtual void allow_none(const std::string& name) = 0;

  /// Leaves an option that was added out of `--help`.
  virtual void hide(const std::string& name) = 0;

 protected:
  virtual ~Flags() = default;
};

/// Where a subcommand's words go. Pass users' text through `printable` first.
class Console {
 public:
  /// A line for people, on standard output. Left out under `--json`.
  virtual void say(std::string_view line) = 0;

  /// As `say`, for one of many lines. It may be held back until the next other output.
  virtual void list(std::string_view line) { say(line); }

  /// A line on standard error.
  virtual void log(std::string_view line) = 0;

  /// Replaces the progress line, which only a terminal shows.
  virtual void progress(std::string_view line) = 0;

  /// One line of JSON on standard output, with or without `--json`.
  virtual void print_json(const Value& value) = 0;

  /// Whether `--json` was given.
  [[nodiscard]] virtual bool wants_json() const = 0;

 protected:
  virtual ~Console() = default;
};

/// A list for a `Report` that may be long. It is kept as text, which is many times smaller.
struct JsonList {
  std::string name;
  std::string elements;

  void add(const Value& element);
};

/// How a subcommand ended, where it has more to say than an error.
struct Report {
  Value::Record json;           ///< The last line of output under `--json`.
  std::optional<Fault> fault;   ///< The exit code, if not 0.
  std::vector<JsonList> lists;  ///< Further keys of that line.
};

/// A measurement, such as a time in seconds, as a number for a `Report`.
[[nodiscard]] Value measured(double number);

struct Context {
  const SharedGame& game;
  Console& console;
  std::string program;  ///< What to call this program in hints.
};

class Subcommand {
 public:
  Subcommand() = default;
  Subcommand(const Subcommand&) = delete;
  Subcommand& operator=(const Subcommand&) = delete;
  virtual ~Subcommand() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string summary() const = 0;

  /// `--json` is added for every subcommand.
  virtual void declare(Flags& flags) = 0;

  /// An error goes to standard error and, under `--json`, to the key `error` too.
  virtual Result<Report> run(const Context& context) = 0;
};

using Subcommands = std::vector<std::unique_ptr<Subcommand>>;

}  // namespace isotick::cli
