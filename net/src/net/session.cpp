#include <fmt/core.h>

#include <isotick/net/session.hpp>
#include <isotick/replay/cut.hpp>

#include "net/limits.hpp"
#include "net/role.hpp"

namespace isotick::net {
namespace {

void request_with_bytes(Role& role, Ask ask, ByteView bytes, std::size_t limit) {
  if (bytes.size() <= limit) return role.request({.ask = ask, .bytes{bytes.begin(), bytes.end()}});

  role.notify(Notice::Kind::Warning,
              fmt::format("not sent: {} bytes are past the limit of {}", bytes.size(), limit));
}

}  // namespace

Result<Session> Session::solo(const SharedGame& game, Opening opening, HostOptions options) {
  return host(game, std::move(opening), nullptr, std::move(options));
}

Result<Session> Session::host(const SharedGame& game, Opening opening,
                              std::unique_ptr<Transport> transport, HostOptions options) {
  auto role = make_host(game, std::move(opening), std::move(transport), std::move(options));
  if (!role) return role.error();
  return Session{std::move(*role)};
}

Result<Session> Session::join(const SharedGame& game, std::unique_ptr<Transport> transport,
                              JoinOptions options) {
  auto role = make_peer(game, std::move(transport), std::move(options));
  if (!role) return role.error();
  return Session{std::move(*role)};
}

Result<Session> Session::playback(const SharedGame& game, const std::string& path,
                                  std::uint32_t tick_rate) {
  auto role = make_playback(game, path, tick_rate);
  if (!role) return role.error();
  return Session{std::move(*role)};
}

Session::Session(std::unique_ptr<Role> role) : role_{std::move(role)} {}
Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

Callbacks& Session::callbacks() {
  return role_->callbacks;
}

void Session::use_threads(const ParallelFor& parallel_for) {
  role_->threads = parallel_for;
  if (replay::Replica* replica = role_->replica()) replica->simulation().use_threads(parallel_for);
}

void Session::poll(Time now) {
  role_->poll(now);
}

void Session::wait(Time longest) {
  if (!ended()) role_->wait(longest);
}

Result<> Session::submit(Order order) {
  if (ended()) return Error{"the session has ended"};
  if (order.payload.size() > max_order_bytes) {
    return Error{fmt::format("an order of {} bytes is past the limit of {}", order.payload.size(),
                             max_order_bytes)};
  }
  return role_->submit(std::move(order));
}

std::vector<Order> Session::in_flight() const {
  return role_->in_flight();
}

const Simulation* Session::simulation() const {
  const replay::Replica* replica = role_->replica();
  return replica != nullptr ? &replica->simulation() : nullptr;
}

float Session::tick_fraction() const {
  return role_->tick_fraction();
}

const Game& Session::game() const {
  return *role_->game;
}

const Status& Session::status() const {
  return role_->status;
}

const Lobby& Session::lobby() const {
  return role_->lobby;
}

std::optional<Owner> Session::owner() const {
  const Member* self = role_->self();
  if (self == nullptr || self->spectator) return std::nullopt;
  return self->owner;
}

std::vector<LinkStatus> Session::links() const {
  return role_->links();
}

Result<> Session::save(const std::string& path, bool overwrite) const {
  const replay::Replica* replica = role_->replica();
  if (replica == nullptr) return Error{"there is no state to save until a keyframe has loaded"};
  if (path.empty()) return Error{"a save needs a path"};

  const Result<replay::SharedStorage> file = create_storage({.path = path, .overwrite = overwrite});
  if (!file) return file.error();
  return replay::write_save(replay::make_header(game(), lobby().settings), *replica, *file);
}

Result<> Session::seek(Tick tick) {
  return role_->seek(tick);
}

void Session::stop() {
  role_->stop_wanted = true;
}

void Session::chat(const std::string& text) {
  request_with_bytes(*role_, Ask::Chat, bytes_of(text), limits::chat_bytes);
}

void Session::set_ready(bool ready) {
  role_->request({.ask = Ask::Ready, .number = ready});
}

void Session::set_slot_data(const Bytes& data) {
  request_with_bytes(*role_, Ask::SlotData, data, limits::slot_data_bytes);
}

void Session::set_paused(bool paused) {
  role_->request({.ask = Ask::Pause, .number = paused});
}

void Session::set_speed(std::uint32_t percent) {
  role_->request({.ask = Ask::Speed, .number = percent});
}

void Session::kick(PlayerId player) {
  role_->request({.ask = Ask::Kick, .player = player});
}

void Session::reassign(PlayerId player, Owner owner) {
  role_->request({.ask = Ask::Reassign, .player = player, .number = static_cast<unsigned>(owner)});
}

void Session::revoke_invite(Access access) {
  role_->request({.ask = Ask::Revoke, .number = static_cast<unsigned>(access)});
}

bool Session::plant_desync() {
  replay::Replica* replica = role_->replica();
  return replica != nullptr && replica->simulation().plant_desync();
}

}  // namespace isotick::net
