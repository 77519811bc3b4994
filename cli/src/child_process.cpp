#include "child_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fcntl.h>

#include <isotick/core/text.hpp>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <spawn.h>
#include <sys/wait.h>
extern "C" char** environ;
#endif

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace isotick::cli {
namespace {

std::vector<char*> argument_pointers(std::vector<std::string>& arguments) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  return pointers;
}

Error cannot_start(const std::string& program, int cause) {
  return {"cannot start " + printable(program) + ": " + std::generic_category().message(cause),
          Fault::Io};
}

}  // namespace

Result<std::string> own_program() {
#if defined(_WIN32)
  std::array<char, 4096> path{};
  if (GetModuleFileNameA(nullptr, path.data(), path.size()) > 0) return std::string{path.data()};
#elif defined(__APPLE__)
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  if (_NSGetExecutablePath(path.data(), &size) == 0) return std::string{path.data()};
#else
  std::error_code error;
  const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
  if (!error) return path.string();
#endif
  return Error{"cannot find this program's own file", Fault::Io};
}

ChildProcess::ChildProcess(ChildProcess&& other) noexcept
    : handle_{std::exchange(other.handle_, 0)}, exit_code_{other.exit_code_} {}

ChildProcess& ChildProcess::operator=(ChildProcess&& other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(exit_code_, other.exit_code_);
  return *this;
}

#ifdef _WIN32

Result<ChildProcess> ChildProcess::start(std::vector<std::string> arguments,
                                         const std::string& output) {
  const std::string program = arguments.front();
  for (std::string& argument : arguments) argument = '"' + argument + '"';

  const int own_output = _dup(1);
  const int own_errors = _dup(2);
  if (const int file = _open(output.c_str(), _O_WRONLY | _O_CREAT | _O_TRUNC, 0666); file >= 0) {
    _dup2(file, 1);
    _dup2(file, 2);
    _close(file);
  }

  const auto handle = _spawnv(_P_NOWAIT, program.c_str(), argument_pointers(arguments).data());
  const int cause = errno;
  _dup2(own_output, 1);
  _dup2(own_errors, 2);
  _close(own_output);
  _close(own_errors);

  if (handle == -1) return cannot_start(program, cause);
  return ChildProcess{handle};
}

ChildProcess::~ChildProcess() {
  signal(SIGTERM);
  wait();
}

void ChildProcess::signal(int number) const {
  if (handle_ != 0) TerminateProcess(reinterpret_cast<HANDLE>(handle_), 128 + number);
}

std::optional<int> ChildProcess::reap(bool waits) {
  const auto process = reinterpret_cast<HANDLE>(handle_);
  if (handle_ != 0 && WaitForSingleObject(process, waits ? INFINITE : 0) == WAIT_OBJECT_0) {
    _cwait(&exit_code_.emplace(), std::exchange(handle_, 0), 0);
  }
  return exit_code_;
}

#else

Result<ChildProcess> ChildProcess::start(std::vector<std::string> arguments,
                                         const std::string& output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!output.empty()) {
    posix_spawn_file_actions_addopen(&actions, 1, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
  }

  pid_t id = 0;
  const std::vector<char*> pointers = argument_pointers(arguments);
  const int failure = posix_spawn(&id, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  if (failure != 0) return cannot_start(arguments.front(), failure);
  return ChildProcess{id};
}

ChildProcess::~ChildProcess() {
  signal(SIGKILL);
  wait();
}

void ChildProcess::signal(int number) const {
  if (handle_ != 0) kill(static_cast<pid_t>(handle_), number);
}

std::optional<int> ChildProcess::reap(bool waits) {
  while (handle_ != 0) {
    int status = 0;
    const pid_t ended = waitpid(static_cast<pid_t>(handle_), &status, waits ? 0 : WNOHANG);
    if (ended == 0) break;
    if (ended < 0 && errno == EINTR) continue;

    handle_ = 0;
    exit_code_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }
  return exit_code_;
}

#endif

}  // namespace isotick::cli
