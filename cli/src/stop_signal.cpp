#include "stop_signal.hpp"

#include <atomic>
#include <csignal>

namespace isotick::cli {
namespace {

std::atomic<bool> stop_asked = false;

void note_stop_signal(int number) {
  stop_asked = true;
  if (number == SIGINT) std::signal(SIGINT, SIG_DFL);
}

}  // namespace

void catch_stop_signals() {
  std::signal(SIGINT, note_stop_signal);
  std::signal(SIGTERM, note_stop_signal);

#ifdef SIGXFSZ
  // A limit on file size is then reported like any full disk.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool stop_was_asked() {
  return stop_asked;
}

}  // namespace isotick::cli
