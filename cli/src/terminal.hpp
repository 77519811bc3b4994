#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>

#include <isotick/cli/subcommand.hpp>

namespace isotick::cli {

/// The console of standard output and standard error. Any thread may use it.
class Terminal final : public Console {
 public:
  explicit Terminal(bool wants_json);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() override;

  void say(std::string_view line) override;
  void list(std::string_view line) override;
  void log(std::string_view line) override;
  void progress(std::string_view line) override;
  void print_json(const Value& value) override;
  [[nodiscard]] bool wants_json() const override { return wants_json_; }

  /// The closing line of JSON.
  void print_report(Report report);

 private:
  void print(std::FILE* stream, std::string_view line);
  void erase_progress();

  bool wants_json_;
  bool shows_progress_;
  bool has_progress_ = false;
  std::chrono::steady_clock::time_point last_progress_;
  std::mutex mutex_;
};

}  // namespace isotick::cli
