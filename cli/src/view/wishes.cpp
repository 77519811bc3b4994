#include "view/wishes.hpp"

#include "json.hpp"

namespace isotick::cli::view {

Result<Wish> read_wish(std::string_view text) {
  const Result<Value> value = from_json(text);
  ISOTICK_TRY(value);

  Bytes bytes;
  ByteWriter out{bytes};
  ISOTICK_TRY(write_value(shape_of<Wish>(), *value, out));
  return *decode<Wish>(bytes);
}

}  // namespace isotick::cli::view
