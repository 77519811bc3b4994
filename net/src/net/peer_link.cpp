#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "net/peer.hpp"

namespace isotick::net {
namespace {

constexpr Time ping_interval = std::chrono::seconds{1};

}  // namespace

Result<std::unique_ptr<Role>> make_peer(const SharedGame& game,
                                        std::unique_ptr<Transport> transport, JoinOptions options) {
  ISOTICK_ASSERT(transport, "joining takes a transport");
  ISOTICK_TRY(check_name(options.seat.name));

  const Result<replay::SharedStorage> recording = create_storage(options.recording);
  if (!recording) return recording.error();

  return std::unique_ptr<Role>{
      std::make_unique<Peer>(game, std::move(transport), std::move(options), *recording)};
}

Peer::Peer(const SharedGame& its_game, std::unique_ptr<Transport> transport, JoinOptions options,
           replay::SharedStorage recording)
    : Role{its_game},
      transport_{std::move(transport)},
      options_{std::move(options)},
      recording_{std::move(recording)} {}

Result<> Peer::submit(Order order) {
  const bool spectates = self() != nullptr ? self()->spectator : options_.spectate;
  if (spectates) return Error{"a spectator gives no orders"};
  return outbox_.add(std::move(order));
}

void Peer::request(Request request) {
  if (request.ask == Ask::Ready) options_.seat.ready = request.number != 0;
  if (requests_.size() < limits::waiting_requests) return requests_.push_back(std::move(request));

  notify(Notice::Kind::Warning,
         fmt::format("not sent: past the limit of {} requests waiting", limits::waiting_requests));
}

std::vector<LinkStatus> Peer::links() const {
  const LinkStatus open = visit_ ? visit_->channel.status() : LinkStatus{};
  const Tick behind_pong = host_tick_ - std::min(host_tick_, status.tick);

  return {{.player = status.player.value_or(PlayerId{}),
           .round_trip = round_trip_,
           .ticks_behind = std::max<Tick>(frames_.frames(), behind_pong),
           .bytes_sent = closed_links_.bytes_sent + open.bytes_sent,
           .bytes_received = closed_links_.bytes_received + open.bytes_received}};
}

void Peer::listen() {
  for (const LinkEvent& event : transport_->poll()) {
    if (!visit_ || event.link != visit_->channel.link()) continue;

    if (event.kind == LinkEvent::Kind::Lost) {
      lose_link(event.error);
      continue;
    }

    visit_->channel.receive(event.bytes, now());
    if (const Result<> read = read_messages(*visit_); !read) lose_link(read.error());
  }

  if (visit_ && now() - visit_->channel.last_heard() > limits::host_silence) {
    lose_link({fmt::format("the host was silent for {} seconds", limits::host_silence.count()),
               Fault::Io});
  }
}

Result<> Peer::read_messages(Visit& visit) {
  while (const std::optional<Channel::Header> header = visit.channel.next_header()) {
    const Result<> fits = check_size(*header, size_limit(visit, header->kind));
    if (!fits) return fits.error().at("from the host");

    if (header->kind == MessageKind::Keyframe) {
      status.keyframe_bytes = header->size;
      status.keyframe_bytes_received =
          std::min(header->size, visit.channel.unread_bytes() - message_header_bytes);
    }

    const std::optional<Message> message = visit.channel.take();
    if (!message) break;
    ISOTICK_TRY(hear(visit, *message));
  }
  return {};
}

std::size_t Peer::size_limit(const Visit& visit, MessageKind kind) const {
  if (kind == MessageKind::Goodbye) return limits::table_bytes;
  if (!visit.welcomed) return kind == MessageKind::Welcome ? limits::table_bytes : 0;

  switch (kind) {
    case MessageKind::Pace:
    case MessageKind::Member:
    case MessageKind::Remark:
    case MessageKind::Ping:
    case MessageKind::End:
      return limits::table_bytes;
    case MessageKind::Frame:
      return replay::max_frame_bytes;
    case MessageKind::Settings:
      return limits::settings_bytes;
    case MessageKind::Keyframe:
      return visit.expects_keyframe ? limits::keyframe_bytes : 0;
    case MessageKind::Report:
      return visit.expects_report ? limits::keyframe_bytes : 0;
    default:
      return 0;
  }
}

template <class Table>
Result<> Peer::hear_table(Visit& visit, ByteView body) {
  const Result<Table> table = read_table<Table>(body);
  if (!table) return table.error().at("from the host");
  return hear(visit, *table);
}

Result<> Peer::hear(Visit& visit, const Message& message) {
  switch (message.kind) {
    case MessageKind::Frame:
      if (!visit.expects_keyframe) frames_.push(message.body, now());
      if (frames_.bytes() <= limits::unplayed_bytes) return {};

      frames_.clear();
      return Error{fmt::format("this machine fell behind, past the limit of {} MiB of frames",
                               limits::unplayed_bytes / limits::mebibyte),
                   Fault::Io};

    case MessageKind::Keyframe:
      visit.expects_keyframe = false;
      start_loading(message.body);
      return {};

    case MessageKind::Report:
      visit.expects_report = false;
      save_report(message.body);
      return {};

    case MessageKind::Settings: {
      std::optional<MatchSettings> settings = decode<MatchSettings>(message.body);
      if (!settings) return Error{"from the host: the match settings are malformed"};
      lobby.settings = std::move(*settings);
      return {};
    }

    case MessageKind::Welcome:
      return hear_table<Welcome>(visit, message.body);
    case MessageKind::Pace:
      return hear_table<Pace>(visit, message.body);
    case MessageKind::Member:
      return hear_table<Member>(visit, message.body);
    case MessageKind::Remark:
      return hear_table<Remark>(visit, message.body);
    case MessageKind::Ping:
      return hear_table<Ping>(visit, message.body);
    case MessageKind::End:
      return hear_table<End>(visit, message.body);
    default:
      return hear_table<Goodbye>(visit, message.body);
  }
}

Result<> Peer::hear(Visit& /*visit*/, const Goodbye& goodbye) {
  Error error{"the host says: " + printable(goodbye.reason)};

  // The hello of a link that was given up can overtake this one's, so a few prove no rival.
  if (goodbye.parting == Parting::Replaced && replacements_.spend(1, now())) {
    return Error{error.message, Fault::Io};
  }

  if (goodbye.parting == Parting::Diverged) error.fault = Fault::Desync;
  if (goodbye.parting == Parting::TryAgain || goodbye.parting == Parting::HostFailed) {
    error.fault = Fault::Io;
  }

  if (goodbye.parting != Parting::TryAgain) farewell_ = error;
  return error;
}

Result<> Peer::hear(Visit& visit, const Welcome& welcome) {
  if (!welcome.keyframe_follows && !bookmark_) return Error{"the host sends no keyframe"};

  if (status.player) {
    ++status.reconnects;
    notify(Notice::Kind::Info, "connected again");
  }
  status.player = welcome.player;
  hash_interval_ = std::max<Tick>(welcome.hash_interval, 1);
  host_tick_ = 0;
  end_.reset();
  dialling_since_.reset();

  if (std::exchange(host_run_, welcome.run.id) != welcome.run.id && welcome.keyframe_follows) {
    shared_until_ = std::min(shared_until_.value_or(UINT64_MAX), welcome.run.first_tick);
  }

  visit.welcomed = true;
  visit.expects_keyframe = welcome.keyframe_follows;

  if (const std::size_t lost = outbox_.resume(welcome); lost > 0) {
    notify(Notice::Kind::OrdersLost,
           fmt::format("the host went back to an earlier tick, and lost {} of your orders", lost));
  }
  return {};
}

Result<> Peer::hear(Visit& /*visit*/, const Pace& pace) {
  ISOTICK_TRY(check_tick_rate(pace.tick_rate));
  ISOTICK_TRY(check_speed(pace.speed_percent));
  learn(pace);
  return {};
}

Result<> Peer::hear(Visit& /*visit*/, const Member& member) {
  ISOTICK_TRY(check_name(member.name));
  learn(member);
  return {};
}

Result<> Peer::hear(Visit& /*visit*/, const Remark& remark) {
  learn(remark);
  return {};
}

Result<> Peer::hear(Visit& visit, const Ping& ping) {
  if (ping.number == visit.pings) round_trip_ = now() - visit.ping_sent;
  visit.pongs = ping.number;
  host_tick_ = ping.tick;
  return {};
}

Result<> Peer::hear(Visit& /*visit*/, const End& end) {
  match_is_over_ = !end.host_returns;

  const bool repair_is_coming = diverged_ && !loading_ && lobby.pace.started;
  if (!repair_is_coming) end_ = end;
  return {};
}

void Peer::lose_link(const Error& error) {
  if (error.fault != Fault::Io) farewell_ = error;
  last_loss_ = error;
  if (!visit_) return;

  if (visit_->welcomed && !end_ && !match_is_over_ && !farewell_) {
    notify(Notice::Kind::Warning, "lost the host, and will try again: " + error.message);
  }

  closed_links_ = links().front();
  visit_->channel.close();
  visit_.reset();
}

void Peer::dial() {
  Visit& visit = visit_.emplace(Visit{Channel{*transport_, transport_->connect(), now()}});
  visit.channel.send(make_packet(Greeting{wire_version}));
  visit.channel.send(make_packet(Hello{.invite = options_.invite,
                                       .key = options_.key,
                                       .rules = game->identity(),
                                       .name = options_.seat.name,
                                       .owner = options_.seat.owner,
                                       .spectate = options_.spectate,
                                       .ready = options_.seat.ready,
                                       .bookmark = bookmark_}));
}

void Peer::speak(Visit& visit) {
  if (self() != nullptr && !self()->spectator) outbox_.send(visit.channel, now());

  while (!requests_.empty() && request_pace_.spend(1, now())) {
    visit.channel.send(make_packet(requests_.front()));
    requests_.pop_front();
  }

  if (now() >= visit.next_ping) {
    // One that is still unanswered keeps its number, so that a long round trip is measured whole.
    if (visit.pongs == visit.pings) {
      ++visit.pings;
      visit.ping_sent = now();
    }
    visit.next_ping = now() + ping_interval;
    visit.channel.send(
        make_packet(Ping{.number = visit.pings,
                         .round_trip_us = static_cast<std::uint32_t>(round_trip_.count()),
                         .tick = status.tick,
                         .loaded = replica_ && !visit.expects_keyframe && !loading_}));
  }

  if (!visit.expects_report && !evidence_.empty()) {
    if (const Packet* packet = evidence_.front().packet.result()) {
      visit.channel.send(*packet);
      visit.expects_report = true;
    }
  }
}

}  // namespace isotick::net
