#include <fmt/core.h>

#include <isotick/replay/playback.hpp>

#include "net/limits.hpp"
#include "net/match.hpp"
#include "net/role.hpp"

namespace isotick::net {
namespace {

/// The frames before `tick`, so that waiting peers go on without a keyframe.
Backlog read_backlog(const replay::Replay& replay, Tick tick) {
  const Result<const replay::Stretch*> stretch = replay.stretch_at(tick);
  if (!stretch) return Backlog{tick};

  const Tick first = tick - std::min<Tick>(tick - (*stretch)->first_tick, limits::backlog_ticks);
  Backlog backlog{first};
  if (first == tick) return backlog;

  for (auto frames = replay.frames(**stretch, first); frames.tick() < tick;) {
    const Result<ByteView> frame = frames.next_encoded();
    if (!frame) return Backlog{tick};
    backlog.push(make_packet(MessageKind::Frame, *frame));
  }
  return backlog;
}

/// Notes the orders from `tick` on, so that their senders are told, and do not send again the one
/// that crashed the game.
void discard_orders(const replay::Replay& replay, Tick tick, GuestList& list) {
  const Result<const replay::Stretch*> stretch = replay.stretch_at(tick);
  if (!stretch || tick == (*stretch)->last_tick) return;

  std::map<PlayerId, std::pair<std::uint64_t, std::uint64_t>> ranges;
  for (auto frames = replay.frames(**stretch, tick); frames.tick() < (*stretch)->last_tick;) {
    const Result<replay::Frame> frame = frames.next();
    if (!frame) break;

    for (const Command& command : frame->commands) {
      if (!std::holds_alternative<Order>(command.action)) continue;
      auto& [first, last] = ranges[command.sender];
      if (first == 0) first = command.sequence;
      last = command.sequence;
    }
  }

  for (Guest& guest : list.guests) {
    const auto range = ranges.find(guest.member.id);
    if (range == ranges.end()) continue;
    std::tie(guest.first_discarded, guest.last_discarded) = range->second;
  }
}

Result<replay::Replay> open_replay(const Resume& resume) {
  if (resume.storage) return replay::Replay::open(resume.storage);
  if (!resume.append) return replay::Replay::open(resume.path);

  const Result<replay::SharedStorage> file = replay::reopen_file(resume.path);
  if (!file) return file.error();
  return replay::Replay::open(*file);
}

}  // namespace

Match::Match(replay::Replica replica, replay::Header header)
    : replica_{std::move(replica)}, header_{std::move(header)}, backlog_{replica_.tick()} {}

Result<Match> Match::open(const Game& game, Opening opening, HostOptions& options,
                          bool serves_peers) {
  Result<Match> match = std::visit([&](auto& at) { return begin(game, at, options); }, opening);
  if (!match || match->recorder_) return match;

  Result<replay::SharedStorage> journal = create_storage(options.recording);
  match->journal_is_temporary_ = journal && !*journal && serves_peers;
  if (match->journal_is_temporary_) journal = replay::temporary_file();
  if (!journal) return journal.error();

  match->journal_ = *journal;
  match->header_.hash_interval = options.hash_interval;
  ISOTICK_TRY(match->start_journal());
  return match;
}

Result<Match> Match::begin(const Game& game, MatchSettings& settings, HostOptions& /*options*/) {
  Result<std::unique_ptr<Simulation>> simulation = game.start(settings);
  if (!simulation) return simulation.error();

  Match match{replay::Replica{std::move(*simulation)}, replay::make_header(game, settings)};
  match.built_from_settings_ = true;
  return match;
}

Result<Match> Match::begin(const Game& game, Scenario& scenario, HostOptions& /*options*/) {
  ISOTICK_ASSERT(scenario.simulation, "a scenario needs a first state");

  Match match{replay::Replica{std::move(scenario.simulation)},
              replay::make_header(game, scenario.settings)};
  ISOTICK_TRY(match.follow(game, scenario));
  return match;
}

Result<Match> Match::begin(const Game& game, Resume& resume, HostOptions& options) {
  const Result<replay::Replay> replay = open_replay(resume);
  if (!replay) return replay.error();

  if (resume.tick && *resume.tick > replay->last_tick()) {
    return Error{fmt::format("{}: it ends at tick {}, before tick {}", replay->name(),
                             replay->last_tick(), *resume.tick)};
  }
  if (resume.append && resume.tick && *resume.tick != replay->last_tick()) {
    return Error{replay->name() + ": going back to an earlier tick takes a new file to record to"};
  }

  Result<replay::Continuation> continuation = replay::continue_from(game, *replay, resume.tick);
  if (!continuation) return continuation.error();

  Match match{std::move(continuation->replica),
              replay::make_header(game, replay->header().settings)};
  if (!continuation->note.empty()) match.warnings_.push_back(continuation->note);
  if (resume.scenario) ISOTICK_TRY(match.follow(game, *resume.scenario));

  if (replay->header().rules == match.header_.rules) {
    match.backlog_ = read_backlog(*replay, match.tick());
  }
  discard_orders(*replay, match.tick(), options.guest_list);
  if (match.tick() < replay->last_tick()) options.guest_list.paused = false;
  if (!resume.append) return match;

  auto recorder = replay::Recorder::resume(replay->storage(), game, match.replica_);
  if (!recorder) return recorder.error();

  match.header_.hash_interval = replay->header().hash_interval;
  match.journal_ = replay->storage();
  match.recorder_ = std::move(*recorder);
  return match;
}

Result<> Match::follow(const Game& game, const Scenario& scenario) {
  Result<replay::ScenarioDriver> driver = replay::ScenarioDriver::make(game, scenario, tick());
  if (!driver) return driver.error();

  driver_ = std::move(*driver);
  return {};
}

Result<> Match::start_journal() {
  if (!journal_) return {};

  Result<replay::Recorder> recorder = replay::Recorder::start(journal_, header_, replica_);
  if (!recorder) return recorder.error();

  recorder_ = std::move(*recorder);
  return {};
}

Result<> Match::set_slot_data(const Game& game, Owner owner, Bytes data) {
  if (!built_from_settings_) return Error{"this match has its first state already"};

  MatchSettings settings = header_.settings;
  const auto slot = std::find_if(settings.slots.begin(), settings.slots.end(),
                                 [owner](const Slot& other) { return other.owner == owner; });
  if (slot == settings.slots.end()) return Error{"you have no slot"};
  slot->data = std::move(data);

  Result<std::unique_ptr<Simulation>> simulation = game.start(settings);
  if (!simulation) return simulation.error();

  replica_ = replay::Replica{std::move(*simulation)};
  header_.settings = std::move(settings);

  recorder_.reset();
  if (journal_) ISOTICK_TRY(journal_->truncate(0));
  return start_journal();
}

}  // namespace isotick::net
