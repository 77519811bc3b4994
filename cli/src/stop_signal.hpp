#pragma once

namespace isotick::cli {

/// From now on SIGINT and SIGTERM only set `stop_was_asked`. A second SIGINT ends the process.
void catch_stop_signals();

[[nodiscard]] bool stop_was_asked();

}  // namespace isotick::cli
