// A world's hash, and its way to and from a save.

#include "world/parts.hpp"

namespace isotick {

// Each store's hash is tied to its name, so that two cannot trade contents unseen.
Hash World::hash() const {
  const std::vector<Parts::Component>& components = parts_->components;
  std::size_t dirty_pages = 0;
  for (const Parts::Component& component : components) dirty_pages += component.rows->dirty_pages();

  constexpr std::size_t worth_sharing = 256;
  if (dirty_pages >= worth_sharing) {
    // Each table keeps its hash. The last registered tend to have the longest rows.
    parallel_for(components.size(), [&](std::size_t number) {
      static_cast<void>(components[components.size() - 1 - number].rows->hash());
    });
  }

  Hash sum{};
  for (const auto& held : parts_->stores) sum = sum + rehash(held.store->hash(), held.name_hash);
  return sum;
}

std::optional<Hash> World::full_hash() const {
  Hash sum{};
  for (const auto& held : parts_->stores) {
    sum = sum + rehash(held.store->full_hash(), held.name_hash);
  }
  return sum;
}

Bytes World::save() const {
  Bytes bytes;
  save_over(bytes);
  return bytes;
}

void World::save_over(Bytes& earlier) const {
  StateWriter out{parts_->registry.identity.version, std::move(earlier)};
  for (const auto& held : parts_->stores) held.store->save(held.entry->name, out);
  earlier = std::move(out).finish();
}

Result<> World::load(ByteView saved) {
  Result<SavedState> state = SavedState::read(saved);
  if (!state) return state.error();
  if (state->find("clock") == nullptr) return Error{"this state was not saved by a World"};

  const auto& migrations = parts_->registry.migrations;
  const auto first_due = migrations.upper_bound(state->version());
  for (auto due = first_due; due != migrations.end(); ++due) {
    for (const Rename& rename : due->second.renames) state->apply(rename);
  }

  for (const auto& held : parts_->stores) ISOTICK_TRY(held.store->load(held.entry->name, *state));

  for (std::uint32_t index = 0; index < entities_->count(); ++index) {
    if (!entities_->get(index).alive) parts_->free_indexes.push(index);
  }

  for (auto due = first_due; due != migrations.end(); ++due) {
    if (due->second.convert) ISOTICK_TRY(due->second.convert(*this, *state));
  }

  for (const Rules::Registry::CheckEntry& entry : parts_->registry.checks) {
    const Result<> checked = entry.on_load ? entry.check(*this) : Result<>{};
    if (!checked) return checked.error().at(entry.name).at("the saved state makes no sense");
  }
  return {};
}

}  // namespace isotick
