#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

/// Every bound of the protocol. docs/networking.md says what happens past each.
namespace isotick::net::limits {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;

// Sizes.
inline constexpr std::size_t name_bytes = 64;
inline constexpr std::size_t chat_bytes = 1024;
inline constexpr std::size_t reason_bytes = 4 * kibibyte;
inline constexpr std::size_t slot_data_bytes = 4 * kibibyte;
inline constexpr std::size_t table_bytes = 64 * kibibyte;
inline constexpr std::size_t settings_bytes = 32 * mebibyte;
inline constexpr std::size_t keyframe_bytes = 128 * mebibyte - 1;
inline constexpr std::size_t queued_bytes = 32 * mebibyte;
inline constexpr std::size_t unplayed_bytes = 128 * mebibyte;

// Counts.
inline constexpr std::size_t strangers = 256;
inline constexpr std::size_t peers = 512;
inline constexpr std::size_t members = 1024;
inline constexpr std::size_t backlog_ticks = 4096;
inline constexpr std::size_t waiting_requests = 64;
inline constexpr int replay_copies = 16;
inline constexpr std::size_t orders_in_flight = 100'000;
inline constexpr std::size_t bytes_in_flight = 32 * mebibyte;

// A peer sends no more than this ahead of what it has seen applied.
inline constexpr std::size_t window_orders = 1024;
inline constexpr std::size_t window_bytes = 256 * kibibyte;

// Rates. A peer keeps its orders to half of the first two, so a stalled link never trips them.
inline constexpr std::int64_t messages_per_second = 4000;
inline constexpr std::int64_t bytes_per_second = 1 << 20;
inline constexpr std::int64_t requests_per_second = 10;
inline constexpr std::int64_t desyncs = 3;
inline constexpr std::int64_t desync_reports = 4 * desyncs;
inline constexpr std::chrono::minutes desync_period{10};

// Times.
inline constexpr std::chrono::seconds handshake_time{10};
inline constexpr std::chrono::seconds peer_silence{30};
inline constexpr std::chrono::seconds host_silence{10};

inline constexpr std::uint32_t tick_rate = 1'000'000;
inline constexpr std::uint32_t least_speed_percent = 10;
inline constexpr std::uint32_t most_speed_percent = 10'000;

}  // namespace isotick::net::limits
