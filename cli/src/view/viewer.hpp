#pragma once

#include <map>
#include <memory>
#include <string>

#include <isotick/tcp/invite.hpp>

#include "view/tab.hpp"
#include "view/web/web_server.hpp"

namespace isotick::cli::view {

/// Runs a source and serves its tabs, on the caller's thread.
class Viewer {
 public:
  /// While the source plays, all tabs together get at most one part in this many of the time.
  static constexpr std::int64_t time_share = 20;

  static Result<Viewer> listen(const tcp::Address& address);

  /// With the token.
  [[nodiscard]] const std::string& url() const { return url_; }

  /// One round of the loop. It sleeps no longer than a twentieth of a second.
  void serve(Source& source);

 private:
  Viewer(std::unique_ptr<WebServer> server, std::string url)
      : server_{std::move(server)}, url_{std::move(url)} {}

  void handle(const TabEvent& event, Source& source);

  /// Gives the time at which there is more to send.
  Time update_tabs(const Source& source);

  std::unique_ptr<WebServer> server_;
  std::string url_;
  std::map<TabId, Tab> tabs_;
  Time paid_until_{};  // When the source will have had its share for the updates so far.
};

}  // namespace isotick::cli::view
