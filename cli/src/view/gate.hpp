#pragma once

#include <string>

#include "view/web/web_server.hpp"

namespace isotick::cli::view {

/// Decides who gets the page and its socket.
struct Gate {
  std::string token;  ///< The first part of every path.
  std::string host;   ///< The one name, beside localhost, that a request may use for this machine.

  [[nodiscard]] WebResponse answer(const WebRequest& request) const;
};

/// 128 random bits, in hex.
[[nodiscard]] std::string random_token();

}  // namespace isotick::cli::view
