#include "json.hpp"

#include <nlohmann/json.hpp>

namespace isotick::cli {
namespace {

constexpr int max_json_depth = 16;

Result<Value> value_of_json(const nlohmann::json& json, int depth) {
  if (json.is_null()) return Value{};
  if (json.is_boolean()) return Value{json.get<bool>()};
  if (json.is_number_unsigned()) return integer_value(json.get<std::uint64_t>());
  if (json.is_number_integer()) return Value{json.get<std::int64_t>()};
  if (json.is_string()) return Value{json.get<std::string>()};
  if (json.is_number()) return Error{"a number is not whole"};
  if (json.is_discarded()) return Error{"this is not JSON"};
  if (depth == max_json_depth) return Error{"JSON may be nested at most 16 deep"};

  Value::List list;
  Value::Record record;
  for (const auto& item : json.items()) {
    Result<Value> part = value_of_json(item.value(), depth + 1);
    ISOTICK_TRY(part);
    json.is_array() ? list.push_back(*std::move(part))
                    : record.push_back({item.key(), *std::move(part)});
  }
  return json.is_array() ? Value{std::move(list)} : Value{std::move(record)};
}

}  // namespace

Result<Value> from_json(std::string_view text) {
  return value_of_json(nlohmann::json::parse(text, nullptr, false), 0);
}

}  // namespace isotick::cli
