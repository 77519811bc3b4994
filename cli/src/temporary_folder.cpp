#include "temporary_folder.hpp"

#include <random>

#include <fmt/core.h>

#include "paths.hpp"

namespace isotick::cli {

Result<TemporaryFolder> TemporaryFolder::make() try {
  namespace fs = std::filesystem;

  std::random_device random;
  fs::path path;
  do {
    path = fs::temp_directory_path() / fmt::format("isotick-{:08x}", random());
  } while (!fs::create_directory(path));

  TemporaryFolder folder;
  folder.path_ = to_utf8(path);
  fs::permissions(path, fs::perms::owner_all);
  return folder;
} catch (const std::filesystem::filesystem_error& error) {
  return Error{"no folder for temporary files can be made: " + error.code().message(), Fault::Io};
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(to_path(path_), ignored);
}

}  // namespace isotick::cli
