#pragma once

#include <string>

#include <isotick/core/value.hpp>

namespace isotick::cli {

/// One line of ASCII. An entity is its id, and no entity is null.
[[nodiscard]] std::string to_json(const Value& value);

}  // namespace isotick::cli
