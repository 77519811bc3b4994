#include "toml_pieces.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace isotick::colony {
namespace {

constexpr int max_toml_nesting = 32;
constexpr std::size_t max_dotted_keys_a_piece = 500'000;
constexpr std::size_t least_piece_bytes = std::size_t{16} * 1024;

/// Where the string or comment that starts at `start` ends.
std::size_t end_of_toml_text(std::string_view text, std::size_t start) {
  const char opener = text[start];
  if (opener == '#') return std::min(text.find('\n', start), text.size());

  const std::string triple(3, opener);
  const bool is_long = text.substr(start).starts_with(triple);
  const std::string_view closer = std::string_view{triple}.substr(0, is_long ? 3 : 1);

  std::size_t at = start + closer.size();
  while (at < text.size() && !text.substr(at).starts_with(closer)) {
    at += opener == '"' && text[at] == '\\' ? 2 : 1;
  }

  // Up to two more quotes may stand just inside the closing three.
  return std::min(is_long ? text.find_first_not_of(opener, at) : at + 1, text.size());
}

std::uint32_t count_line_ends(std::string_view text) {
  return static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
}

class TomlSplitter {
 public:
  TomlSplitter(std::string_view text, const Section& top) : text_{text}, top_{top} {}

  Result<std::vector<TomlPiece>> split() && {
    for (std::size_t at = 0; at < text_.size();) {
      ISOTICK_TRY(take_letter(at));

      const bool starts_text = text_[at] == '"' || text_[at] == '\'' || text_[at] == '#';
      at = starts_text ? end_of_toml_text(text_, at) : at + 1;
    }

    end_piece(text_.size());
    return std::move(pieces_);
  }

 private:
  Result<> take_letter(std::size_t at) {
    const char letter = text_[at];
    if (letter == '[' && brackets_ == 0 && !is_in_value_) take_header(at);

    if (letter == '[' || letter == '{') ++brackets_;
    if (letter == ']' || letter == '}') --brackets_;
    if (letter == '.') ++dots_;
    if (letter == '=' && dots_ > 0) ++dotted_keys_;
    if (letter == '=') is_in_value_ = true;
    if (letter == '\n' || letter == ',') dots_ = 0;
    if (letter == '\n' && brackets_ == 0) is_in_value_ = false;

    if (brackets_ + dots_ > max_toml_nesting) {
      return error(at, fmt::format("this is nested past the limit of {} levels", max_toml_nesting));
    }
    if (dotted_keys_ - dotted_keys_before_ > max_dotted_keys_a_piece) {
      return error(at, fmt::format("this is past the limit of {} dotted keys in one table or list; "
                                   "write [[tables]], or tiles as [x, y, z]",
                                   max_dotted_keys_a_piece));
    }
    return {};
  }

  void take_header(std::size_t at) {
    const std::size_t start = std::min(text_.find_first_not_of('[', at), text_.size());
    const std::size_t end = std::min(text_.find_first_of(".]\n", start), text_.size());
    const std::string_view name = text_.substr(start, end - start);

    if (!text_.substr(end).starts_with('.')) {
      table_ = name;
      if (may_split_ && at - piece_start_ >= least_piece_bytes) end_piece(at);
    } else if (name != table_) {
      keep_whole();
    }
  }

  void end_piece(std::size_t end) {
    pieces_.push_back({text_.substr(piece_start_, end - piece_start_), lines_before_});
    piece_start_ = end;
    lines_before_ += count_line_ends(pieces_.back().text);
    dotted_keys_before_ = dotted_keys_;
  }

  /// For a header such as [order.at] that adds to a table further back than the last.
  void keep_whole() {
    may_split_ = false;
    pieces_.clear();
    piece_start_ = 0;
    lines_before_ = 0;
    dotted_keys_before_ = 0;
  }

  [[nodiscard]] Error error(std::size_t at, std::string message) const {
    return Error{std::move(message)}.at(top_.place(1 + count_line_ends(text_.substr(0, at))));
  }

  std::string_view text_;
  const Section& top_;

  int brackets_ = 0;
  int dots_ = 0;
  bool is_in_value_ = false;
  std::string_view table_;
  std::size_t dotted_keys_ = 0;

  bool may_split_ = true;
  std::vector<TomlPiece> pieces_;
  std::size_t piece_start_ = 0;
  std::uint32_t lines_before_ = 0;
  std::size_t dotted_keys_before_ = 0;
};

}  // namespace

Result<std::vector<TomlPiece>> split_toml(std::string_view text, const Section& top) {
  return TomlSplitter{text, top}.split();
}

}  // namespace isotick::colony
