#pragma once

#include <string>
#include <utility>

#include <isotick/core/result.hpp>

namespace isotick::cli {

/// A new folder for this user alone. Unless it is kept, it goes with all that is in it.
class TemporaryFolder {
 public:
  static Result<TemporaryFolder> make();

  TemporaryFolder(TemporaryFolder&& other) noexcept { path_.swap(other.path_); }
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Leaves the folder to the user, and gives its path.
  std::string keep() { return std::exchange(path_, {}); }

 private:
  TemporaryFolder() = default;

  std::string path_;
};

}  // namespace isotick::cli
