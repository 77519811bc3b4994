#pragma once

#include <string_view>

#include <isotick/core/value.hpp>

namespace isotick::cli {

/// The text may be hostile. Numbers must be whole, and nesting at most 16 deep.
Result<Value> from_json(std::string_view text);

}  // namespace isotick::cli
