#pragma once

#include <deque>

#include <isotick/replay/recorder.hpp>

#include "net/outbox.hpp"
#include "net/pacing.hpp"
#include "net/role.hpp"
#include "net/task.hpp"

namespace isotick::net {

/// Follows a host. peer_link.cpp keeps the link up and reads it, peer_play.cpp plays what came, and
/// peer_files.cpp writes the replay and the desync reports.
class Peer final : public Role {
 public:
  Peer(const SharedGame& its_game, std::unique_ptr<Transport> transport, JoinOptions options,
       replay::SharedStorage recording);

  void wait(Time longest) override;
  replay::Replica* replica() override { return replica_ ? &*replica_ : nullptr; }
  [[nodiscard]] std::vector<Order> in_flight() const override { return outbox_.orders(); }
  [[nodiscard]] std::vector<LinkStatus> links() const override;

  Result<> submit(Order order) override;
  void request(Request request) override;

 private:
  /// What lasts as long as one link does.
  struct Visit {
    Channel channel;
    bool welcomed = false;
    bool expects_keyframe = false;
    bool expects_report = false;
    Time next_ping = Time::min();
    Time ping_sent{};
    std::uint32_t pings = 0;
    std::uint32_t pongs = 0;
  };

  struct Loaded {
    replay::Keyframe keyframe;
    replay::Replica replica;
  };

  /// A state that missed its hash, kept until the host has made a report of it.
  struct Evidence {
    Tick tick = 0;
    Task<Packet> packet;
  };

  void advance(std::size_t budget) override;

  // peer_link.cpp
  void listen();
  Result<> read_messages(Visit& visit);
  [[nodiscard]] std::size_t size_limit(const Visit& visit, MessageKind kind) const;
  Result<> hear(Visit& visit, const Message& message);
  template <class Table>
  Result<> hear_table(Visit& visit, ByteView body);
  Result<> hear(Visit& visit, const Goodbye& goodbye);
  Result<> hear(Visit& visit, const Welcome& welcome);
  Result<> hear(Visit& visit, const Pace& pace);
  Result<> hear(Visit& visit, const Member& member);
  Result<> hear(Visit& visit, const Remark& remark);
  Result<> hear(Visit& visit, const Ping& ping);
  Result<> hear(Visit& visit, const End& end);
  void lose_link(const Error& error);
  void dial();
  void speak(Visit& visit);

  // peer_play.cpp
  void start_loading(ByteView keyframe);
  Result<> finish_loading();
  Result<> play(std::size_t budget);
  Result<> play_frame(replay::Replica& replica);
  void diverge(const replay::Replica& replica, const Error& mismatch);
  void decide_what_next();
  void leave();
  [[nodiscard]] bool is_hurried() const;
  [[nodiscard]] Phase phase() const;

  // peer_files.cpp
  void record_arrival(Loaded& loaded);
  void start_recording(const replay::Replica& replica);
  Result<> rewind_recording(Tick from, Tick to);
  void check_recording(const Result<>& written);
  void save_report(ByteView body);

  std::unique_ptr<Transport> transport_;
  JoinOptions options_;

  std::optional<Visit> visit_;
  std::optional<Error> farewell_;  ///< Why there will be no other link.
  Error last_loss_;
  Allowance replacements_{2, std::chrono::seconds{10}};
  std::optional<Time> dialling_since_;
  Time next_dial_ = Time::min();
  std::optional<Time> leave_by_;

  Outbox outbox_;
  std::deque<Request> requests_;
  Allowance request_pace_{limits::requests_per_second / 2};
  LinkStatus closed_links_;
  Time round_trip_{};
  Tick host_tick_ = 0;

  std::optional<replay::Replica> replica_;
  std::optional<Bookmark> bookmark_;
  std::uint64_t host_run_ = 0;
  std::optional<Tick> shared_until_;  ///< Where a restarted host may have left this history.
  std::optional<Task<Result<Loaded>>> loading_;
  JitterBuffer frames_;
  std::optional<End> end_;  ///< Where the frames that are waiting lead.
  bool match_is_over_ = false;

  bool diverged_ = false;
  std::deque<Evidence> evidence_;

  replay::SharedStorage recording_;
  std::optional<replay::Recorder> recorder_;
  Tick hash_interval_ = 1;
};

}  // namespace isotick::net
