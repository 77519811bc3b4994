#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

namespace isotick {

Result<std::string> read_text_file(const std::string& path, std::uint64_t max_bytes) {
  const auto refuse = [&](std::string cause) {
    return Error{std::move(cause)}.at(printable(path));
  };
  const auto too_long = [&] {
    return refuse(fmt::format("the file is longer than the limit of {} bytes", max_bytes));
  };

  const std::filesystem::path location{std::u8string{path.begin(), path.end()}};
  std::error_code no_size;
  if (std::filesystem::is_directory(location, no_size)) return refuse("is a folder, not a file");

  const std::uint64_t size = std::filesystem::file_size(location, no_size);
  if (!no_size && size > max_bytes) return too_long();

  std::ifstream file{location, std::ios::binary};
  if (!file) return refuse(fmt::format("cannot be opened: {}", std::strerror(errno)));

  // A pipe has no size, so the limit is checked while reading too.
  constexpr std::size_t block = std::size_t{64} * 1024;
  std::string text;
  if (!no_size) text.reserve(static_cast<std::size_t>(size) + block);
  while (file) {
    const std::size_t start = text.size();
    text.resize(start + block);
    file.read(text.data() + start, block);
    text.resize(start + static_cast<std::size_t>(file.gcount()));
    if (text.size() > max_bytes) return too_long();
  }
  if (file.bad()) return Error{"reading failed", Fault::Io}.at(printable(path));

  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return refuse("the file is saved as UTF-16; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace isotick
