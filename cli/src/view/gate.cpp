#include "view/gate.hpp"

#include <fmt/core.h>
#include <openssl/crypto.h>

#include <isotick/core/text.hpp>
#include <isotick/tcp/invite.hpp>

#include "view/page_files.hpp"

namespace isotick::cli::view {
namespace {

WebResponse typed_response(unsigned status, std::string_view type, std::string_view body) {
  return {status,
          {{"Content-Type", fmt::format("{}; charset=utf-8", type)},
           {"Content-Security-Policy",
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
           {"X-Content-Type-Options", "nosniff"},
           {"Referrer-Policy", "no-referrer"},
           {"Cache-Control", "no-store"}},
          body};
}

WebResponse refusal(unsigned status, std::string_view why) {
  return typed_response(status, "text/plain", why);
}

std::string_view media_type(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript";
  if (name.ends_with(".css")) return "text/css";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html";
}

/// Another site can point a name of its own at this machine, but cannot own a number. The port is
/// left free, so that a tunnel works.
bool is_our_host(const std::string& header, const std::string& own_name) {
  const Result<tcp::Address> address = tcp::parse_address(header);
  if (!address) return false;

  const std::string name = lower_case(address->host);
  const bool is_number =
      header.starts_with('[') || name.find_first_not_of("0123456789.") == std::string::npos;
  return is_number || name == "localhost" || name == lower_case(own_name);
}

bool starts_with_secret(std::string_view text, std::string_view secret) {
  return text.size() >= secret.size() &&
         CRYPTO_memcmp(text.data(), secret.data(), secret.size()) == 0;
}

}  // namespace

WebResponse Gate::answer(const WebRequest& request) const {
  if (!is_our_host(request.host, host)) {
    return refusal(403, "The Host header names another host.\n");
  }

  const bool needs_origin = request.origin || request.wants_socket;
  if (needs_origin && request.origin != "http://" + request.host) {
    return refusal(403, "The Origin header does not name this viewer.\n");
  }

  const std::string folder = "/" + token + "/";
  if (!starts_with_secret(request.target, folder)) {
    return refusal(403, "Open the whole URL that the view command printed.\n");
  }
  if (request.method != "GET") return refusal(405, "Only GET is served.\n");

  std::string_view name = std::string_view{request.target}.substr(folder.size());
  name = name.substr(0, name.find('?'));
  if (name == "socket" && request.wants_socket) return {.status = WebResponse::open_socket};

  if (name.empty()) name = "index.html";
  for (const PageFile& file : page_files()) {
    if (file.name == name) return typed_response(200, media_type(name), file.contents);
  }
  return refusal(404, "There is no such file.\n");
}

std::string random_token() {
  std::string token;
  for (const std::uint8_t byte : net::random_secret()) token += fmt::format("{:02x}", byte);
  return token;
}

}  // namespace isotick::cli::view
