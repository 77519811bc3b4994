#pragma once

#include <map>

#include "net/allowance.hpp"
#include "net/channel.hpp"
#include "net/door.hpp"
#include "net/limits.hpp"
#include "net/match.hpp"
#include "net/pacing.hpp"
#include "net/role.hpp"
#include "net/task.hpp"

namespace isotick::net {

/// Sets the pace. host.cpp runs the match, host_strangers.cpp lets people in, host_links.cpp reads
/// the peers, host_requests.cpp does what members ask, and host_keyframes.cpp serves joins, repairs
/// and desync reports.
class Host final : public Role {
 public:
  Host(const SharedGame& its_game, std::unique_ptr<Transport> transport, HostOptions options,
       Match match);

  void wait(Time longest) override;
  replay::Replica* replica() override { return &match_.replica(); }
  [[nodiscard]] std::vector<Order> in_flight() const override;
  [[nodiscard]] std::vector<LinkStatus> links() const override;

  Result<> submit(Order order) override;
  void request(Request request) override { own_requests_.push_back(std::move(request)); }

 private:
  struct Connection {
    Channel channel;
    Time opened{};
    bool closed = false;  ///< It is erased at the end of the poll.
    bool greeted = false;
    std::optional<PlayerId> player;  ///< Nothing for a stranger.

    /// The earliest tick whose keyframe will do. A peer that wants one is sent no frames.
    std::optional<Tick> wants_keyframe = Tick{0};
    bool has_settings = false;
    bool told_of_end = false;

    Ping last_ping;
    Time last_ping_time{};
    Tick tick_at_last_ping = 0;

    Allowance messages{limits::messages_per_second};
    Allowance bytes{limits::bytes_per_second};
    Allowance requests{limits::requests_per_second};

    std::optional<Bytes> evidence;  ///< It waits for its turn.
    bool awaits_report = false;
  };

  /// These outlast a member's links.
  struct Strikes {
    Allowance desyncs{limits::desyncs, limits::desync_period};
    Allowance reports{limits::desync_reports, limits::desync_period};
    std::optional<Tick> last_bad_tick;
  };

  struct SharedKeyframe {
    Tick tick = 0;
    Task<Result<Packet>> packet;
    bool was_offered = false;
  };

  struct Investigation {
    Link link{};
    Tick tick = 0;
    bool blames_host = false;
    std::string failure;
    Packet report;
  };

  void advance(std::size_t budget) override;

  // host.cpp
  void advance_phase();
  [[nodiscard]] bool lobby_is_full();
  [[nodiscard]] std::size_t players_here() const;
  [[nodiscard]] bool is_over() const;
  void update_pace();
  [[nodiscard]] bool awaits_tick() const;
  void run_ticks(std::size_t budget);
  void sync_journal();
  void begin_closing(bool returns);
  void finish_closing();
  void release_match();
  void fail(const Error& error);
  void keep_guest_list();

  // host_strangers.cpp
  void accept(Link link);
  Result<> hear_stranger(Connection& connection, const Message& message);
  Result<> admit(Connection& connection, const Hello& hello);
  void welcome(Connection& connection, const Guest& guest, const std::optional<Bookmark>& bookmark);

  // host_links.cpp
  void listen();
  Result<> read_messages(Connection& connection);
  [[nodiscard]] std::size_t size_limit(const Connection& connection, MessageKind kind);
  Result<> hear_member(Connection& connection, PlayerId player, const Message& message);
  Result<> accept_order(PlayerId player, ByteView body);
  Result<> answer_ping(Connection& connection, ByteView body);
  [[nodiscard]] std::uint64_t last_accepted(PlayerId player);
  void drop(Connection& connection, Parting parting, const std::string& reason);
  void disconnect(Connection& connection, const Packet& last_words = nullptr);
  void broadcast(const Packet& packet);
  void enforce_bounds(Connection& connection);
  void speak();

  // host_requests.cpp
  Result<> hear_request(Connection& connection, PlayerId player, ByteView body);
  Result<> grant(PlayerId player, const Request& request);
  Result<> pass_on_chat(PlayerId speaker, std::string_view text);
  Result<> set_pace(const Request& request);
  Result<> prepare(Member& member, const Request& request);
  Result<> administer(const Request& request);
  void set_presence(PlayerId player, Presence presence);
  void announce(const Member& member);

  // host_keyframes.cpp
  void serve_keyframes(bool may_save);
  Result<> serve_settings(Connection& connection);
  Result<> serve_keyframe(Connection& connection, Tick earliest, bool may_save);
  void follow_from(Connection& connection, Tick tick);
  void count_desync(PlayerId player, Tick bad_tick);
  void repair(Connection& connection, PlayerId player, Tick bad_tick);
  [[nodiscard]] std::size_t evidence_limit();
  void serve_reports();
  static Investigation no_report(Link link, const Error& error);
  static Investigation investigate(const Game& rules, const replay::SharedStorage& journal,
                                   replay::Keyframe& diverged, Link link);
  void deliver_report(const Investigation& investigation);

  std::unique_ptr<Transport> transport_;
  HostOptions options_;
  Match match_;
  Door door_;
  bool guest_list_changed_ = true;

  std::map<Link, Connection> connections_;
  std::map<PlayerId, Strikes> strikes_;
  std::vector<Request> own_requests_;
  Allowance refusal_notices_{10, std::chrono::seconds{10}};
  Packet settings_;
  std::map<PlayerId, Packet> members_;
  Run run_;

  Metronome metronome_;
  std::optional<Time> start_by_;
  Time next_sync_{};
  std::optional<Task<Result<>>> syncing_;

  struct Closing {
    Packet end;
    bool returns = false;
    bool frees_slots = false;
    Time since{};
    Time last_busy{};
  };
  std::optional<Closing> closing_;

  std::optional<SharedKeyframe> keyframe_;
  std::size_t state_bytes_ = 0;
  std::optional<Task<Investigation>> investigation_;
  std::optional<Tick> last_break_;
};

}  // namespace isotick::net
