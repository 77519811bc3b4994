#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <flatbuffers/util.h>
#include <fmt/core.h>

#include <isotick/core/text.hpp>

namespace isotick {
namespace {

constexpr std::size_t max_quoted_bytes = 80;

struct Letter {
  int code;  ///< Negative where the bytes are not UTF-8.
  std::size_t size;
};

Letter first_letter(std::string_view text) {
  if (static_cast<unsigned char>(text.front()) < 0x80) return {text.front(), 1};

  const std::string terminated{text.substr(0, 4)};
  const char* next = terminated.c_str();
  const int code = flatbuffers::FromUTF8(&next);
  return {code, code < 0 ? 1 : static_cast<std::size_t>(next - terminated.c_str())};
}

/// Controls, line separators, and the marks that reorder the text around them.
bool steers_a_terminal(int code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

char lower_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Two neighbours swapped, the commonest slip in typing, count as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> before_last = row;

  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(before_last, last);
    std::swap(last, row);
    row[0] = i;

    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({replaced, last[j] + 1, row[j - 1] + 1});

      const bool is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (is_swap) row[j] = std::min(row[j], before_last[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Letter letter = first_letter(text);
    if (letter.code < 0) return false;
    text.remove_prefix(letter.size);
  }
  return true;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Letter letter = first_letter(text);
    if (!steers_a_terminal(letter.code)) {
      safe += text.substr(0, letter.size);
    } else if (letter.size == 1) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else {
      safe += fmt::format("\\u{:04x}", letter.code);
    }
    text.remove_prefix(letter.size);
  }
  return safe;
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = 0;
  while (shown < std::min(text.size(), max_quoted_bytes)) {
    shown += first_letter(text.substr(shown)).size;
  }
  return fmt::format("\"{}{}\"", printable(text.substr(0, shown)),
                     shown < text.size() ? "..." : "");
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) letter = lower_letter(letter);
  return lower;
}

bool is_same_word(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower_letter(x) == lower_letter(y); });
}

std::string_view take_line(std::string_view& text) {
  // A stretch at a time, or a text with only one kind of end would be searched whole for the other.
  constexpr std::size_t stretch_bytes = 256;

  std::size_t length = 0;
  while (length < text.size() && text[length] != '\n' && text[length] != '\r') {
    const std::string_view stretch = text.substr(length, stretch_bytes);
    length += std::min({stretch.find('\n'), stretch.find('\r'), stretch.size()});
  }

  const std::string_view line = text.substr(0, length);
  text.remove_prefix(length);
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string unknown_word(std::string_view what, std::string_view word,
                         std::span<const std::string_view> known) {
  std::string message = fmt::format("{} {} is unknown", what, in_quotes(word));
  if (known.empty()) return message;

  const std::string typed = lower_case(word.substr(0, max_quoted_bytes));
  std::vector<std::size_t> distances;
  distances.reserve(known.size());
  for (const std::string_view other : known) {
    distances.push_back(edit_distance(typed, lower_case(other)));
  }

  const auto nearest = std::min_element(distances.begin(), distances.end()) - distances.begin();
  return fmt::format("{}; did you mean {}?", message, in_quotes(known[nearest]));
}

}  // namespace isotick
