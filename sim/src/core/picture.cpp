#include <algorithm>

#include <isotick/core/picture.hpp>
#include <isotick/core/text.hpp>

namespace isotick {
namespace {

/// Each must begin a word of the cells, so that "claimed" does not find "unclaimed".
bool holds_every_word(const std::vector<std::string>& cells, std::string_view words) {
  std::string text;
  for (const std::string& cell : cells) text += ' ' + lower_case(cell);

  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (text.find(' ' + lower_case(word)) == std::string::npos) return false;
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  return true;
}

}  // namespace

void Picture::Panel::offer(const Look& look, const std::function<Row()>& make) {
  const bool has_room = rows.size() < max_rows;
  if (has_room || !look.filter.empty()) {
    Row row = make();
    if (!holds_every_word(row.cells, look.filter)) return;
    if (has_room) rows.push_back(std::move(row));
  }
  ++matches;
}

}  // namespace isotick
