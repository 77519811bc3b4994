#pragma once

#include <string>

#include <isotick/core/value.hpp>

namespace isotick::cli {

/// One line of ASCII. An entity is its id, and no entity is null.
[[nodiscard]] std::string to_json(const Value& value);

/// The text may be hostile. Numbers must be whole, and nesting at most 16 deep.
Result<Value> from_json(std::string_view text);

}  // namespace isotick::cli
