#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

namespace isotick {
namespace {

Result<> check_start_of_text(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    return Error{"the file is saved as UTF-16; save it as UTF-8"};
  }
  if (start.find('\0') == std::string_view::npos) return {};
  return Error{"the file holds zero bytes, so it is UTF-16 or not text; save it as UTF-8"};
}

}  // namespace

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

    const Result<> is_text = start == 0 ? check_start_of_text(text) : Result<>{};
    if (!is_text) return refuse(is_text.error().message);
  }
  if (file.bad()) return Error{"reading failed", Fault::Io}.at(printable(path));

  text.erase(0, text.size() - without_byte_order_mark(text).size());
  return text;
}

}  // namespace isotick
