#include "live_match.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <isotick/cli/thread_pool.hpp>
#include <isotick/core/text.hpp>
#include <isotick/tcp/tcp.hpp>

#include "json.hpp"
#include "stop_signal.hpp"
#include "typed_commands.hpp"

namespace isotick::cli {
namespace {

constexpr std::array notice_kinds{"info", "chat", "warning", "desync", "orders_lost"};

double in_milliseconds(net::Time time) {
  return std::chrono::duration<double, std::milli>{time}.count();
}

std::string describe_phase(const net::Session& session) {
  const net::Status& status = session.status();
  if (status.phase == net::Phase::Connecting) return "connecting";
  if (status.phase == net::Phase::Lobby) return "waiting for players";
  if (status.phase == net::Phase::Playing) {
    return fmt::format("tick {}{}", status.tick, session.lobby().pace.paused ? " (paused)" : "");
  }

  if (status.keyframe_bytes == 0) return "loading";
  return fmt::format("loading {}%", 100 * status.keyframe_bytes_received / status.keyframe_bytes);
}

std::string describe_links(const std::vector<net::LinkStatus>& links) {
  if (links.empty()) return "no links";

  net::LinkStatus worst;
  for (const net::LinkStatus& link : links) {
    worst.round_trip = std::max(worst.round_trip, link.round_trip);
    worst.ticks_behind = std::max(worst.ticks_behind, link.ticks_behind);
  }
  return fmt::format("{}round trip {:.1f} ms, {} ticks behind",
                     links.size() == 1 ? "" : fmt::format("{} peers, at worst ", links.size()),
                     in_milliseconds(worst.round_trip), worst.ticks_behind);
}

Value list_links(const net::Session& session) {
  Value::List peers;
  for (const net::LinkStatus& link : session.links()) {
    const net::Member* member = session.lobby().find(link.player);
    peers.push_back({Value::Record{{"member", integer_value(static_cast<unsigned>(link.player))},
                                   {"name", {member != nullptr ? member->name : ""}},
                                   {"round_trip_ms", measured(in_milliseconds(link.round_trip))},
                                   {"ticks_behind", integer_value(link.ticks_behind)},
                                   {"bytes_sent", integer_value(link.bytes_sent)},
                                   {"bytes_received", integer_value(link.bytes_received)}}});
  }
  return {std::move(peers)};
}

}  // namespace

void LiveMatch::declare(Flags& flags) {
  flags.add("--record", record_, "Write a replay to this file");
  flags.add("--force", force_, "Replace files that exist");
  flags.add("--threads", threads_, {1, 256}, "Threads for the tick (default: 1)");
  flags.add("--console", reads_console_, "Read chat and /commands from standard input");
  flags.add("--log-json", logs_json_, "Log a JSON object a line, and the status every 10 seconds");
  flags.add("--status-every", status_seconds_, {1, 86'400}, "Log the status at these many seconds");
  events_.declare(flags);

  flags.add("--plant-desync", desync_tick_, {1}, "Corrupt the state at this tick, for a drill");
  flags.hide("--plant-desync");
}

Result<> LiveMatch::check_files(NamedFiles others) {
  files_ = std::move(others);
  files_.outputs.insert(files_.outputs.end(), {record_, events_.path()});
  return check_outputs(files_);
}

Result<> LiveMatch::prepare(Console& console, bool continues) {
  console_ = &console;
  catch_stop_signals();
  if (record_ && record_->empty()) return Error{"--record needs the name of a file"};

  using IfThere = EventLog::IfThere;
  if (continues) return events_.open(console, IfThere::Append);
  return events_.open(console, force_ ? IfThere::Replace : IfThere::Refuse);
}

void LiveMatch::log(const std::string& kind, const std::string& text, Value::Record more) {
  // A joiner does not know the tick until its keyframe has loaded.
  const bool has_tick = session_ != nullptr && session_->simulation() != nullptr;
  const Tick tick = has_tick ? session_->status().tick : 0;

  if (logs_json_) {
    const Value when = has_tick ? integer_value(tick) : Value{};
    more.insert(more.begin(), {{"tick", when}, {"kind", {kind}}, {"text", {text}}});
    console_->log(to_json({std::move(more)}));
  } else {
    const std::string when = has_tick && kind != "status" ? fmt::format("tick {}: ", tick) : "";
    console_->log(fmt::format("{}{}{}", when, kind == "chat" ? "chat from " : "", text));
  }
}

void LiveMatch::listen_to(net::Session& session) {
  session.callbacks().on_notice = [this](const net::Notice& notice) {
    log(notice_kinds[static_cast<std::size_t>(notice.kind)], notice.text);
  };

  session.callbacks().on_tick = [this, &session](const Simulation& simulation, Tick tick) {
    ++busy_ticks_;
    if (tick == desync_tick_ && !session.plant_desync()) {
      log("warning", "this game cannot plant a desync");
    }

    if (log_error_) return;
    if (const Result<> written = events_.write(simulation); !written) {
      log_error_ = written.error();
      log("warning", written.error().message);
    }
  };
}

Result<Report> LiveMatch::play(const Context& context, net::Session& session,
                               const std::function<void()>& after_poll) {
  session_ = &session;
  listen_to(session);
  if (threads_ > 1) session.use_threads(thread_pool(static_cast<unsigned>(threads_.value_or(1))));

  std::optional<TypedCommands> typed;
  if (reads_console_) typed.emplace(SaveRules{files_, force_});

  while (!session.ended()) {
    if (stop_was_asked()) session.stop();
    if (typed) typed->obey(session, context.console);

    const net::Time start = tcp::now();
    const std::uint64_t ticks_before = busy_ticks_;
    session.poll(start);
    if (busy_ticks_ != ticks_before) busy_time_ += tcp::now() - start;

    if (after_poll) after_poll();
    show_status(session);
    session.wait(std::chrono::milliseconds{100});
  }

  const std::optional<Error>& error = session.status().error ? session.status().error : log_error_;
  if (error && session.simulation() == nullptr) return *error;

  Report ending = report(context, session);
  if (error) {
    log("error", "error: " + error->message);
    ending.json.push_back({"error", {error->message}});
    ending.fault = error->fault;
  }
  return ending;
}

void LiveMatch::show_status(const net::Session& session) {
  const net::Time now = tcp::now();
  if (now < next_progress_) return;
  next_progress_ = now + std::chrono::milliseconds{250};

  if (busy_ticks_ > 0) tick_time_ = busy_time_ / static_cast<std::int64_t>(busy_ticks_);
  busy_time_ = {};
  busy_ticks_ = 0;

  const std::string line =
      fmt::format("{}, {:.2f} ms a tick, {}", describe_phase(session), in_milliseconds(tick_time_),
                  describe_links(session.links()));
  if (!logs_json_) console_->progress(line);

  if ((!logs_json_ && !status_seconds_) || now < next_status_) return;
  next_status_ = now + std::chrono::seconds{status_seconds_.value_or(10)};
  log("status", line,
      {{"tick_mean_us", integer_value(tick_time_.count())}, {"peers", list_links(session)}});
}

Report LiveMatch::report(const Context& context, const net::Session& session) const {
  const net::Status& status = session.status();
  const Simulation* simulation = session.simulation();
  const Value hash = simulation != nullptr ? Value{to_string(simulation->hash())} : Value{};

  Value::List reports;
  for (const std::string& path : status.reports) reports.push_back({path});

  Report ending{.json = {{"tick", integer_value(status.tick)},
                         {"hash", hash},
                         {"desyncs", integer_value(status.desyncs)},
                         {"reconnects", integer_value(status.reconnects)},
                         {"reports", {std::move(reports)}}}};
  if (const std::optional<Owner> owner = session.owner()) {
    ending.json.push_back({"owner", integer_value(static_cast<unsigned>(*owner))});
  }
  if (status.outcome) ending.json.push_back({"outcome", {*status.outcome}});
  if (status.desyncs > 0) ending.fault = Fault::Desync;

  Console& console = context.console;
  if (simulation == nullptr) {
    console.say("The match ended before it began.");
    return ending;
  }

  console.say(fmt::format("Stopped at tick {} with hash {}, after {} desync{}.", status.tick,
                          to_string(simulation->hash()), status.desyncs,
                          status.desyncs == 1 ? "" : "s"));
  if (status.outcome) console.say("Outcome: " + printable(*status.outcome));
  for (const std::string& path : status.reports) {
    console.say(fmt::format("Try: {} diff {}", context.program, printable(path)));
  }
  if (record_) console.say(fmt::format("Try: {} verify {}", context.program, printable(*record_)));
  return ending;
}

}  // namespace isotick::cli
