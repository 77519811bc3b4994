#include "view/browser.hpp"

#include <cstdlib>

#include "child_process.hpp"

namespace isotick::cli::view {

// A shell starts the browser in the background, so that it outlives this process.
Result<> open_browser(const std::string& url) {
#if defined(_WIN32)
  const char* shell = std::getenv("COMSPEC");
  std::vector<std::string> command{shell != nullptr ? shell : "cmd.exe", "/c start " + url};
#elif defined(__APPLE__)
  std::vector<std::string> command{"/usr/bin/open", url};
#else
  std::vector<std::string> command{"/bin/sh", "-c", "xdg-open \"$0\" >/dev/null 2>&1 &", url};
#endif

  Result<ChildProcess> opener = ChildProcess::start(std::move(command));
  ISOTICK_TRY(opener);
  opener->wait();
  return {};
}

}  // namespace isotick::cli::view
