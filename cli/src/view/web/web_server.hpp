#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/core/result.hpp>

namespace isotick::cli::view {

inline constexpr std::size_t max_connections = 64;  ///< Past it, the oldest that is no tab goes.
inline constexpr std::size_t max_tabs = 16;
inline constexpr std::uint32_t max_request_bytes = 16384;
inline constexpr std::size_t max_message_bytes = 4096;
inline constexpr std::size_t max_unread_messages = 1024;  ///< Of one tab.

struct WebRequest {
  std::string method;
  std::string target;
  std::string host;
  std::optional<std::string> origin;
  bool wants_socket = false;
};

struct WebResponse {
  static constexpr unsigned open_socket = 101;

  unsigned status = 200;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string_view body;  ///< Must outlive the server.
};

enum class TabId : std::uint64_t {};

struct TabEvent {
  enum class Kind : std::uint8_t { Opened, Spoke, Closed };

  Kind kind = Kind::Spoke;
  TabId tab{};
  std::string text;
};

/// HTTP and WebSockets on a thread of their own. No call waits for the network.
class WebServer {
 public:
  /// Runs on the server's thread.
  using Answer = std::function<WebResponse(const WebRequest&)>;

  static Result<std::unique_ptr<WebServer>> listen(const std::string& host, std::uint16_t port,
                                                   Answer answer);

  virtual ~WebServer() = default;

  [[nodiscard]] virtual std::uint16_t port() const = 0;

  /// What has happened since the last call. If nothing has, it waits up to `longest`.
  virtual std::vector<TabEvent> take_events(std::chrono::microseconds longest) = 0;

  /// A tab holds one unsent message at most: one that has not taken the last is closed.
  virtual void send(TabId tab, std::string text) = 0;

  /// The page shows the reason, which must be short and ASCII.
  virtual void close(TabId tab, std::string reason) = 0;
};

}  // namespace isotick::cli::view
