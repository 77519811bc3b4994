#include <fmt/core.h>

#include <isotick/replay/header.hpp>

namespace isotick::replay {
namespace {

#if defined(_WIN32)
constexpr std::string_view system_name = "windows";
#elif defined(__APPLE__)
constexpr std::string_view system_name = "macos";
#elif defined(__linux__)
constexpr std::string_view system_name = "linux";
#else
constexpr std::string_view system_name = "other";
#endif

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::string_view processor_name = "x86-64";
#elif defined(__i386__) || defined(_M_IX86)
constexpr std::string_view processor_name = "x86";
#elif defined(__aarch64__) || defined(_M_ARM64)
constexpr std::string_view processor_name = "aarch64";
#elif defined(__s390x__)
constexpr std::string_view processor_name = "s390x";
#else
constexpr std::string_view processor_name = "other";
#endif

std::string compiler_name() {
#if defined(__clang__)
  return fmt::format("clang {}.{}.{}", __clang_major__, __clang_minor__, __clang_patchlevel__);
#elif defined(__GNUC__)
  return fmt::format("g++ {}.{}.{}", __GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#elif defined(_MSC_VER)
  return fmt::format("msvc {}", _MSC_VER);
#else
  return "another compiler";
#endif
}

}  // namespace

std::string this_build() {
  return fmt::format("isotick {}, {}", ISOTICK_VERSION, compiler_name());
}

std::string this_platform() {
  return fmt::format("{} {}", system_name, processor_name);
}

}  // namespace isotick::replay
