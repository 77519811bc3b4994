#pragma once

// Both ends of the twin that `check` runs in another process.

#include <string>
#include <vector>

#include <isotick/replay/check.hpp>

namespace isotick::cli {

/// A new folder for temporary files, for this user alone. It goes with all that is in it.
class TemporaryFolder {
 public:
  static Result<TemporaryFolder> make();

  TemporaryFolder(TemporaryFolder&& other) noexcept { path_.swap(other.path_); }
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  TemporaryFolder() = default;

  std::string path_;
};

/// Where the twin finds the reference that was recorded from a scenario.
[[nodiscard]] std::string reference_path(const std::string& folder);

/// Runs this program with `arguments`, which must lead it to `serve_as_twin` in that folder.
replay::TwinOutcome run_in_fresh_process(const std::string& folder,
                                         std::vector<std::string> arguments);

/// Dirties this process's memory, plays, and leaves in the folder any state that disagrees.
Result<> serve_as_twin(const Game& game, const replay::Reference& reference,
                       const replay::CheckOptions& options, const std::string& folder);

}  // namespace isotick::cli
