#pragma once

#include <functional>
#include <optional>

#include <isotick/cli/subcommand.hpp>
#include <isotick/net/session.hpp>

#include "event_log.hpp"
#include "named_files.hpp"

namespace isotick::cli {

/// What `host` and `join` share: some flags, the loop, the log and the last words.
class LiveMatch {
 public:
  void declare(Flags& flags);

  [[nodiscard]] bool forces() const { return force_; }
  [[nodiscard]] const std::optional<std::string>& record_path() const { return record_; }
  [[nodiscard]] net::Recording recording() const { return {record_.value_or(""), force_}; }

  /// Checks the command's other files together with the replay and the log, and keeps `/save`
  /// off them all.
  Result<> check_files(NamedFiles others);

  /// Call before the session is made, so that a refusal leaves no replay behind.
  Result<> prepare(Console& console, bool continues = false);

  /// A line of the log, as text or as JSON.
  void log(const std::string& text) { log("info", text); }

  /// Polls until the session ends or a signal stops it. `after_poll` may be empty.
  Result<Report> play(const Context& context, net::Session& session,
                      const std::function<void()>& after_poll = {});

 private:
  void log(const std::string& kind, const std::string& text, Value::Record more = {});
  void listen_to(net::Session& session);
  void show_status(const net::Session& session);
  [[nodiscard]] Report report(const Context& context, const net::Session& session) const;

  std::optional<std::string> record_;
  bool force_ = false;
  bool logs_json_ = false;
  bool reads_console_ = false;
  std::optional<std::uint64_t> threads_;
  std::optional<std::uint64_t> status_seconds_;
  std::optional<std::uint64_t> desync_tick_;
  EventLog events_;
  NamedFiles files_;

  Console* console_ = nullptr;
  const net::Session* session_ = nullptr;
  std::optional<Error> log_error_;

  net::Time busy_time_{};
  std::uint64_t busy_ticks_ = 0;
  net::Time tick_time_{};
  net::Time next_progress_{};
  net::Time next_status_{};
};

}  // namespace isotick::cli
