#pragma once

#include <span>
#include <string_view>

namespace isotick::cli::view {

struct PageFile {
  std::string_view name;
  std::string_view contents;
};

/// The files of page/, which cmake/embed_page.cmake puts into the program.
[[nodiscard]] std::span<const PageFile> page_files();

}  // namespace isotick::cli::view
