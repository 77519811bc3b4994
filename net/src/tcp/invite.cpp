#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/tcp/invite.hpp>

namespace isotick::tcp {
namespace {

constexpr std::size_t checksum_digits = 8;
constexpr std::size_t max_host_name_bytes = 253;
constexpr std::string_view letters_and_digits =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

bool is_host_letter(char letter) {
  return letters_and_digits.find(letter) != std::string_view::npos ||
         std::string_view{".-_:%"}.find(letter) != std::string_view::npos;
}

template <class Number>
bool read_number(std::string_view text, int base, Number& number) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number, base);
  return result.ec == std::errc{} && result.ptr == end;
}

std::string to_hex(ByteView bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) text += fmt::format("{:02x}", byte);
  return text;
}

bool take_hex(std::string_view& text, std::span<std::uint8_t> bytes) {
  for (std::uint8_t& byte : bytes) {
    if (text.size() < 2 || !read_number(text.substr(0, 2), 16, byte)) return false;
    text.remove_prefix(2);
  }
  return true;
}

/// Without what was saved or pasted around it, such as blanks, quotes or the rest of a command
/// line.
std::string_view cut_out_invite(std::string_view text) {
  text.remove_prefix(std::min(text.find(invite_scheme), text.size()));

  const std::size_t slash = std::min(text.find('/', invite_scheme.size()), text.size());
  return text.substr(0, text.find_first_not_of(letters_and_digits, slash + 1));
}

}  // namespace

Result<Address> parse_address(std::string_view text) {
  const Error wrong{in_quotes(text) +
                    " is not an address; write it as 127.0.0.1:4000, [::1]:4000 or "
                    "example.org:4000, with a port of at most 65535"};

  const bool bracketed = text.starts_with('[');
  const std::size_t host_end = text.find(bracketed ? ']' : ':');
  if (bracketed && host_end == std::string_view::npos) return wrong;

  const std::string_view host = bracketed ? text.substr(1, host_end - 1) : text.substr(0, host_end);
  const std::string_view rest = text.substr(host.size() + (bracketed ? 2 : 0));
  if (host.empty() || host.size() > max_host_name_bytes) return wrong;
  if (!std::all_of(host.begin(), host.end(), is_host_letter)) return wrong;

  Address address{.host = std::string{host}};
  if (rest.empty()) return address;
  if (!rest.starts_with(':') || !read_number(rest.substr(1), 10, address.port)) return wrong;
  return address;
}

std::string to_string(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return fmt::format("{}:{}", is_ipv6 ? "[" + address.host + "]" : address.host, address.port);
}

Result<Invite> parse_invite(std::string_view text) {
  if (text.find(invite_scheme) != text.rfind(invite_scheme)) {
    return Error{"there is more than one invite here; keep the one to join by"};
  }

  text = cut_out_invite(text);
  if (text.empty()) {
    return Error{fmt::format("this is not an invite, which starts with {}", invite_scheme)};
  }

  const Error mistyped{"the invite is mistyped or cut short: its checksum is wrong; copy it again"};
  const std::size_t slash = text.find('/', invite_scheme.size());
  if (slash == std::string_view::npos) return mistyped;

  const Result<Address> address = parse_address(text.substr(0, slash).substr(invite_scheme.size()));
  if (!address) return mistyped;

  Invite invite{.address = *address};
  std::string_view code = text.substr(slash + 1);
  if (!take_hex(code, invite.fingerprint) || !take_hex(code, invite.secret)) return mistyped;
  if (to_string(invite) != text) return mistyped;
  return invite;
}

std::string to_string(const Invite& invite) {
  const std::string text = fmt::format("{}{}/{}{}", invite_scheme, to_string(invite.address),
                                       to_hex(invite.fingerprint), to_hex(invite.secret));
  return text + isotick::to_string(hash_bytes(bytes_of(text))).substr(0, checksum_digits);
}

}  // namespace isotick::tcp
