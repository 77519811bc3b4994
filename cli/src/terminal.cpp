#include "terminal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace isotick::cli {
namespace {

constexpr std::chrono::milliseconds progress_interval{100};

void write_text(std::FILE* stream, std::string_view text) {
  // A failure sets the stream's error flag, which `main` reads at the end.
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

}  // namespace

Value measured(double number) {
  constexpr double steps = 1e9;
  if (!std::isfinite(number)) return {};
  return {Fixed::ratio(std::llround(std::clamp(number, -2e9, 2e9) * steps), std::llround(steps))};
}

void JsonList::add(const Value& element) {
  if (!elements.empty()) elements += ',';
  elements += to_json(element);
}

Terminal::Terminal(bool wants_json)
    : wants_json_{wants_json},
      shows_progress_{isatty(fileno(stderr)) != 0},
      last_progress_{std::chrono::steady_clock::now()} {}

Terminal::~Terminal() {
  erase_progress();
}

void Terminal::say(std::string_view line) {
  if (wants_json_) return;

  print(stdout, line);
  std::fflush(stdout);
}

void Terminal::list(std::string_view line) {
  if (!wants_json_) print(stdout, line);
}

void Terminal::log(std::string_view line) {
  if (!wants_json_) std::fflush(stdout);
  print(stderr, line);
}

void Terminal::print_json(const Value& value) {
  print(stdout, to_json(value));
}

void Terminal::print_report(Report report) {
  std::string start = to_json({std::move(report.json)});
  start.pop_back();

  const std::lock_guard lock{mutex_};
  erase_progress();
  write_text(stdout, start);

  std::string separator = start == "{" ? "" : ",";
  for (const JsonList& list : report.lists) {
    write_text(stdout, std::exchange(separator, ",") + to_json({list.name}) + ":[");
    write_text(stdout, list.elements);
    write_text(stdout, "]");
  }
  write_text(stdout, "}\n");
}

void Terminal::progress(std::string_view line) {
  if (!shows_progress_) return;

  const std::lock_guard lock{mutex_};
  const auto now = std::chrono::steady_clock::now();
  if (now - last_progress_ < progress_interval) return;

  last_progress_ = now;
  has_progress_ = true;
  write_text(stderr, "\r" + std::string{line} + "\x1b[K");
}

void Terminal::print(std::FILE* stream, std::string_view line) {
  const std::lock_guard lock{mutex_};
  erase_progress();
  write_text(stream, std::string{line} + "\n");
}

void Terminal::erase_progress() {
  if (has_progress_) write_text(stderr, "\r\x1b[K");
  has_progress_ = false;
}

}  // namespace isotick::cli
