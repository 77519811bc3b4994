#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <isotick/core/result.hpp>

namespace isotick {

[[nodiscard]] bool is_utf8(std::string_view text);

/// Text from a user or a file, safe for a terminal or one line of a log: control characters,
/// direction overrides and broken UTF-8 are escaped.
[[nodiscard]] std::string printable(std::string_view text);

/// `printable`, in double quotes, and cut short past 80 bytes.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// ASCII letters in lower case.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Whether two words differ in nothing but the case of ASCII letters.
[[nodiscard]] bool is_same_word(std::string_view a, std::string_view b);

/// Takes the first line off `text`, and gives it without its end: LF, CRLF or CR.
[[nodiscard]] std::string_view take_line(std::string_view& text);

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

/// Such as `order "fel" is unknown; did you mean "fell"?`, with the nearest of the `known` words.
[[nodiscard]] std::string unknown_word(std::string_view what, std::string_view word,
                                       std::span<const std::string_view> known);

/// A text file without its byte order mark. `path` is UTF-8. The error names the file, and says so
/// if it is missing, a folder, UTF-16, not text, or longer than `max_bytes`.
Result<std::string> read_text_file(const std::string& path, std::uint64_t max_bytes);

}  // namespace isotick
