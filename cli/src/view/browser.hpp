#pragma once

#include <string>

#include <isotick/core/result.hpp>

namespace isotick::cli::view {

/// Asks the desktop to open a URL, and does not wait for it.
Result<> open_browser(const std::string& url);

}  // namespace isotick::cli::view
