#include "world/registry.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace isotick {
namespace {

template <class Kinds>
void fill_in_kinds(Shape& shape, const Kinds& kinds) {
  for (Shape& part : shape.parts) fill_in_kinds(part, kinds);
  if (shape.kind != ShapeKind::Integer || !shape.enumerators.empty()) return;

  const auto found = kinds.find(shape.name);
  if (found == kinds.end()) return;
  for (const std::string& name : found->second) {
    shape.enumerators.push_back({name, static_cast<std::int64_t>(shape.enumerators.size())});
  }
}

/// Changes with any field's name, type or place, and not with the C++ names of the types.
std::uint64_t fingerprint(const Shape& shape) {
  Bytes bytes = encode(shape.field);
  ByteWriter out{bytes};
  detail::append(out, shape.kind);
  detail::append(out, shape.size);
  detail::append(out, shape.is_signed);
  for (const Enumerator& enumerator : shape.enumerators) {
    detail::append(out, enumerator.name);
    detail::append(out, enumerator.value);
  }
  for (const Shape& part : shape.parts) out.put(fingerprint(part));
  return static_cast<std::uint64_t>(hash_bytes(bytes));
}

}  // namespace

Rules::Registry::TypeEntry& Rules::Registry::type(std::size_t slot) {
  if (slot >= types.size()) types.resize(slot + 1);
  return types[slot];
}

void Rules::Registry::claim(const std::string& title) {
  const bool is_new = titles.insert(title).second;
  ISOTICK_ASSERT(is_new, fmt::format("{} is registered twice; give each its own name", title));
}

void Rules::Registry::claim_type(std::size_t slot, const std::string& title) {
  std::string& earlier = type(slot).registered_as;
  ISOTICK_ASSERT(earlier.empty(), fmt::format("one type is both {} and {}", earlier, title));
  earlier = title;
}

const Shape& Rules::Registry::with_kinds(const Shape& shape) {
  const std::lock_guard lock{shapes_mutex};
  const auto [entry, is_new] = shapes.try_emplace(&shape, shape);
  if (is_new) fill_in_kinds(entry->second, kinds);
  return entry->second;
}

void Rules::Registry::close() {
  is_closed = true;
  std::stable_sort(systems.begin(), systems.end(),
                   [](const SystemEntry& a, const SystemEntry& b) { return a.phase < b.phase; });

  std::vector<RulesPart>& parts = identity.parts;
  for (const auto& [type_name, names] : kinds) {
    for (std::size_t i = 0; i < names.size(); ++i) parts.push_back({type_name + " " + names[i], i});
  }
  for (const StoreEntry& store : stores) {
    parts.push_back(
        {types[store.slot].registered_as, store.shape != nullptr ? fingerprint(*store.shape) : 0});
  }
  for (CommandType& command : command_types) {
    parts.push_back({"command " + command.name, fingerprint(*command.shape)});
    fill_in_kinds(*command.shape, kinds);
  }
  for (const SystemEntry& system : systems) parts.push_back({"system " + system.name});
  for (EventEntry& event : events) event.shape = &with_kinds(*event.shape);
}

}  // namespace isotick
