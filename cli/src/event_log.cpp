#include "event_log.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/replay.hpp>

#include "paths.hpp"

namespace isotick::cli {
namespace {

/// In the order of `LogLevel`.
constexpr std::array<std::string_view, 4> level_names{"debug", "info", "warning", "off"};

std::string log_line(const Event& event) {
  std::string line = fmt::format("tick={} level={} event={}", event.tick,
                                 level_names.at(static_cast<std::size_t>(event.level)), event.name);
  for (const NamedValue& field : event.fields)
    line += ' ' + field.name + '=' + to_json(field.value);
  return line;
}

}  // namespace

void EventLog::declare(Flags& flags) {
  flags.add("--log-file", path_, "Write a line for each order, dispatch and failure to this file");
  flags.add("--log-level", level_name_,
            "debug, info (the default), warning or off; without --log-file, to standard error");
}

Result<> EventLog::open(Console& console, IfThere if_there) {
  if (!path_ && !level_name_) return {};

  const std::string name = lower_case(level_name_.value_or("info"));
  const auto* level = std::find(level_names.begin(), level_names.end(), name);
  if (level == level_names.end()) {
    return Error{unknown_word("level", name, level_names)}.at("--log-level");
  }
  if (*level == "off") return {};

  least_ = static_cast<LogLevel>(level - level_names.begin());
  console_ = &console;
  if (!path_) return {};

  const std::filesystem::path location = to_path(*path_);
  std::error_code absent;
  const bool has_content = std::filesystem::file_size(location, absent) > 0 && !absent;
  if (has_content && if_there == IfThere::Refuse) {
    return Error{"the file exists; --force replaces it"}.at(printable(*path_));
  }
  if (has_content && if_there == IfThere::Append && replay::is_replay_file(*path_)) {
    return Error{"is a replay, which a log would damage"}.at(printable(*path_));
  }

  file_.open(location, if_there == IfThere::Append ? std::ios::app : std::ios::trunc);
  if (file_) return {};
  return Error{fmt::format("{}: cannot be written: {}", printable(*path_), std::strerror(errno))};
}

Result<> EventLog::write(const Simulation& simulation) {
  if (!least_) return {};

  for (const Event& event : simulation.report_events(*least_)) {
    if (path_) {
      file_ << log_line(event) << '\n';
    } else {
      console_->log(log_line(event));
    }
  }

  // Each tick is flushed, since the lines before a crash are the ones that are wanted.
  if (!path_ || file_.flush()) return {};
  return Error{fmt::format("{}: writing failed: {}", printable(*path_), std::strerror(errno)),
               Fault::Io};
}

}  // namespace isotick::cli
