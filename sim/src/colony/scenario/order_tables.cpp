#include <algorithm>

#include <fmt/core.h>

#include <isotick/colony/colony.hpp>
#include <isotick/core/text.hpp>

#include "tables.hpp"

namespace isotick::colony {
namespace {

struct OrderKeys {
  Tick tick = 0;
  Owner owner{};
};
ISOTICK_FIELDS(OrderKeys, tick, owner);

Result<const Shape*> shape_of_order(std::span<const CommandType> types, const Section& section) {
  ISOTICK_TRY(section.require("do"));
  const auto* word = section.find("do")->value.as<std::string>();
  if (word == nullptr) return section.error("do", R"("do" takes an order, such as "fell")");

  for (const CommandType& type : types) {
    if (type.shape && is_same_word(type.name, *word)) return &*type.shape;
  }

  std::vector<std::string_view> known;
  for (const CommandType& type : types) {
    if (type.shape) known.emplace_back(type.name);
  }
  return section.error("do", unknown_word("order", *word, known));
}

bool has_field(const Shape& shape, std::string_view name) {
  return std::any_of(shape.parts.begin(), shape.parts.end(),
                     [name](const Shape& part) { return part.field == name; });
}

/// Turns a worker's place in the file into its entity.
Result<> resolve_worker(const Draft& draft, Section& section) {
  Setting* setting = section.find("worker");
  const auto* place = setting != nullptr ? setting->value.as<std::int64_t>() : nullptr;
  if (place == nullptr) return {};

  if (*place < 0 || *place >= std::ssize(draft.workers)) {
    return section.error(
        "worker", fmt::format("there is no worker {}: the file has {}, counted from 0", *place,
                              draft.workers.size()));
  }
  setting->value = {draft.workers[static_cast<std::size_t>(*place)]};
  return {};
}

Result<> resolve_buildable(const World& world, Section& section) {
  Setting* setting = section.find("what");
  const auto* word = setting != nullptr ? setting->value.as<std::string>() : nullptr;
  if (word == nullptr) return {};

  const Result<jobs::BuildableName> name = section.at("what", buildable_named(world, *word));
  ISOTICK_TRY(name);
  setting->value = {name->text};
  return {};
}

/// Turns what is convenient to write into what the command holds.
Result<> resolve_order(const Draft& draft, const Shape& shape, Section& section) {
  // Every order is given "at" a tile, which for a move is the tile to go to.
  Setting* at = section.find("at");
  if (at != nullptr && !has_field(shape, "at") && has_field(shape, "to")) {
    if (section.find("to") != nullptr) return section.error("to", R"(give "at" or "to", not both)");
    at->key = "to";
  }

  const auto is_worker = [](const Shape& part) {
    return part.field == "worker" && part.kind == ShapeKind::Entity;
  };
  if (std::any_of(shape.parts.begin(), shape.parts.end(), is_worker)) {
    return resolve_worker(draft, section);
  }

  if (same_layout(shape, shape_of<Build>())) return resolve_buildable(draft.world, section);
  if (same_layout(shape, shape_of<PlaceStorage>())) {
    return resolve_items(draft.world, section, "accepts");
  }
  return {};
}

}  // namespace

Result<> read_order(Draft& draft, Section& section) {
  const std::span<const CommandType> types = draft.world.rules().commands();
  const Result<const Shape*> found = shape_of_order(types, section);
  ISOTICK_TRY(found);
  const Shape& shape = **found;

  constexpr std::array<std::string_view, 1> keyword{"do"};
  ISOTICK_TRY(resolve_order(draft, shape, section));
  ISOTICK_TRY(section.allow_only({&shape_of<OrderKeys>(), &shape}, keyword));

  const Result<OrderKeys> keys = section.pick<OrderKeys>();
  const Result<Bytes> fields = section.pick(shape);
  ISOTICK_TRY(keys);
  ISOTICK_TRY(fields);

  Order order = make_order(types, shape, *fields);
  if (std::max(order.payload.size(), fields->size()) > max_order_bytes) {
    return section.error("",
                         fmt::format("this order is past the limit of {} bytes", max_order_bytes));
  }

  draft.scenario.orders.push_back({keys->tick, keys->owner, std::move(order)});
  return {};
}

Result<> read_bot(Draft& draft, Section& section) {
  const Result<OwnerKey> key = section.read<OwnerKey>();
  ISOTICK_TRY(key);

  if (!draft.owners_with_bots.insert(key->owner).second) {
    return section.error(
        "owner", fmt::format("owner {} has a bot already", static_cast<unsigned>(key->owner)));
  }

  draft.scenario.bots.push_back(key->owner);
  return {};
}

}  // namespace isotick::colony
