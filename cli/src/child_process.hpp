#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <isotick/core/result.hpp>

namespace isotick::cli {

/// The path of the program that is running.
Result<std::string> own_program();

/// Another process, which is killed if it is still running when this is destroyed.
class ChildProcess {
 public:
  /// `arguments[0]` is the program's path. Its standard output and error both go to the file
  /// `output`, or where ours go if that is empty. No shell sees the arguments.
  static Result<ChildProcess> start(std::vector<std::string> arguments,
                                    const std::string& output = {});

  ChildProcess(ChildProcess&& other) noexcept;
  ChildProcess& operator=(ChildProcess&& other) noexcept;
  ~ChildProcess();

  /// Nothing while it runs. A process that a signal ended gives 128 and the signal's number.
  std::optional<int> exit_code() { return reap(false); }
  int wait() { return reap(true).value_or(-1); }

  /// Windows has no signals, and ends the process.
  void signal(int number) const;

 private:
  explicit ChildProcess(std::intptr_t handle) : handle_{handle} {}

  std::optional<int> reap(bool waits);

  std::intptr_t handle_ = 0;  ///< 0 once it has ended.
  std::optional<int> exit_code_;
};

}  // namespace isotick::cli
