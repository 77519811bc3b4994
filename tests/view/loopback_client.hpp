#pragma once

#include <array>
#include <cerrno>
#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <isotick/core/assert.hpp>

namespace isotick::test {

/// Calls `work` until `is_done`, and says whether that came about within a minute.
inline bool work_until(const std::function<void()>& work, const std::function<bool()>& is_done) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    work();
  }
  return true;
}

/// Just enough of HTTP and WebSockets to stand in for a browser. It reads only when asked.
class LoopbackClient {
 public:
  explicit LoopbackClient(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int failed = connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address);
    ISOTICK_ASSERT(failed == 0, "the test's own server refused a connection");
  }

  LoopbackClient(const LoopbackClient&) = delete;
  LoopbackClient& operator=(const LoopbackClient&) = delete;
  ~LoopbackClient() { close(socket_); }

  void write(const std::string& bytes) const {
    send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  /// Sends a request, and gives the head of the answer: nothing if the server only hung up.
  std::string ask(const std::string& request) {
    write(request + "\r\n");
    const auto head_end = [this] { return input_.find("\r\n\r\n"); };
    while (head_end() == std::string::npos && !is_closed_) read(0);
    return head_end() == std::string::npos ? "" : take(head_end() + 4);
  }

  std::string read_to_end() {
    while (!is_closed_) read(0);
    return take(input_.size());
  }

  /// As a text frame with a mask of zeros.
  void say(const std::string& text) const {
    const auto byte = [](std::size_t value) { return static_cast<char>(value & 0xFF); };
    const std::size_t size = text.size();
    const std::string length = size < 126 ? std::string{byte(0x80 | size)}
                                          : std::string{byte(0xFE), byte(size >> 8), byte(size)};
    write(byte(0x81) + length + std::string(4, '\0') + text);
  }

  /// The next whole frame that has come. One that closes the socket ends the connection.
  std::optional<std::string> hear() {
    read(MSG_DONTWAIT);
    if (input_.size() < 2) return std::nullopt;

    const auto byte = [this](std::size_t at) { return static_cast<std::uint8_t>(input_[at]); };
    const std::size_t head = byte(1) < 126 ? 2 : byte(1) == 126 ? 4 : 10;
    if (input_.size() < head) return std::nullopt;

    std::size_t size = head == 2 ? byte(1) : 0;
    for (std::size_t at = 2; at < head; ++at) size = size << 8 | byte(at);
    if (input_.size() < head + size) return std::nullopt;

    is_closed_ = is_closed_ || byte(0) == 0x88;
    return take(head + size).substr(head);
  }

  [[nodiscard]] bool is_closed() const { return is_closed_; }

 private:
  void read(int flags) {
    std::array<char, 65536> bytes{};
    const ssize_t count = recv(socket_, bytes.data(), bytes.size(), flags);
    if (count > 0) input_.append(bytes.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EAGAIN)) is_closed_ = true;
  }

  std::string take(std::size_t count) {
    std::string taken = input_.substr(0, count);
    input_.erase(0, count);
    return taken;
  }

  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  std::string input_;
  bool is_closed_ = false;
};

inline const std::string upgrade_headers =
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

}  // namespace isotick::test
