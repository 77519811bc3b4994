#include <utility>

#include <fmt/core.h>

#include <isotick/world/world.hpp>

namespace isotick::detail {
namespace {

const Table<EntitySlot>& slots_of(const TableBase& entities) {
  return static_cast<const Table<EntitySlot>&>(entities);
}

}  // namespace

void TableBase::set_present(std::uint32_t index, bool present) {
  if (index >= end_index()) pages_.resize(index / page_rows + 1);
  Page& page = pages_[index / page_rows];
  if (page.rows == nullptr) page.rows = take_rows();

  mark(index);
  if (has(index) == present) return;

  page.present ^= bit(index);
  count_ = present ? count_ + 1 : count_ - 1;
  if (page.present == 0) emptied_pages_.push_back(index / page_rows);
}

void TableBase::free_emptied_pages() {
  for (const std::uint32_t number : emptied_pages_) {
    Page& page = pages_[number];
    if (page.present == 0 && page.rows != nullptr) free_rows(std::exchange(page.rows, nullptr));
  }
  emptied_pages_.clear();
}

// Their place goes in with their bytes, which is quicker than a seed and does the same.
Hash TableBase::hash_gathered(std::uint32_t page, std::uint64_t which) const {
  if (which == 0) return {};

  if (scratch_.empty()) scratch_.resize(16 + page_rows * max_row_size_);
  RawWriter out{scratch_.data()};
  out.put(std::uint64_t{page});
  out.put(which);
  gather(page, which, out);
  return hash_bytes({scratch_.data(), out.next});
}

Hash TableBase::hash_row(std::uint32_t index) const {
  if (!has(index)) return {};
  if (max_row_size_ <= max_gathered_row_size) return hash_gathered(index / page_rows, bit(index));

  scratch_.clear();
  ByteWriter out{scratch_};
  out.put(index);
  write_row(index, out);
  return hash_bytes(scratch_);
}

Hash TableBase::hash() const {
  const auto replace = [this](Hash& kept, Hash hash) {
    sum_ = sum_ - std::exchange(kept, hash) + hash;
  };

  // The old hashes are the one thing that the tick has not touched.
  for (const std::uint32_t number : dirty_pages_) {
    const Page& page = pages_[number];
    if (!page.hashes) page.hashes = std::make_unique<Hash[]>(is_hashed_by_page_ ? 1 : page_rows);
    prefetch(&page.hashes[is_hashed_by_page_ ? 0 : std::countr_zero(page.dirty)]);
  }

  for (const std::uint32_t number : dirty_pages_) {
    const Page& page = pages_[number];
    if (is_hashed_by_page_) {
      replace(page.hashes[0], hash_gathered(number, page.present));
    } else {
      for (std::uint64_t left = page.dirty; left != 0; left &= left - 1) {
        const auto row = static_cast<std::uint32_t>(std::countr_zero(left));
        replace(page.hashes[row], hash_row(number * page_rows + row));
      }
    }

    page.dirty = 0;
    if (page.present == 0) page.hashes.reset();
  }

  dirty_pages_.clear();
  return sum_;
}

Hash TableBase::full_hash() const {
  Hash sum{};
  if (is_hashed_by_page_) {
    for (std::uint32_t page = 0; page < pages_.size(); ++page) {
      sum = sum + hash_gathered(page, present(page));
    }
  } else {
    for (std::uint32_t index = next_from(0); index < end_index(); index = next_from(index + 1)) {
      sum = sum + hash_row(index);
    }
  }
  return sum;
}

void TableBase::save(std::string_view name, StateWriter& out) const {
  ByteWriter rows =
      out.begin({.name = std::string{name}, .kind = SectionKind::Rows, .shape = *shape_});

  const auto id_at = [&](std::uint32_t index) {
    return Entity{index, slots_of(*entities_).get(index).generation}.id();
  };

  if (max_row_size_ > max_gathered_row_size) {
    for (std::uint32_t index = next_from(0); index < end_index(); index = next_from(index + 1)) {
      rows.put(id_at(index));
      write_row(index, rows);
    }
    return;
  }

  // Growing the buffer costs more than a short row does, so that is done once for them all.
  rows.put_at_most(count_ * (sizeof(Entity) + max_row_size_), [&](RawWriter& raw) {
    for (std::uint32_t index = next_from(0); index < end_index(); index = next_from(index + 1)) {
      raw.put(id_at(index));
      gather(index / page_rows, bit(index), raw);
    }
  });
}

Result<> TableBase::load(std::string_view name, const SavedState& saved) {
  const Result<Bytes> bytes = saved.bytes_as(name, SectionKind::Rows, *shape_);
  if (!bytes) return bytes.error();

  const Table<EntitySlot>& slots = slots_of(*entities_);
  for (ByteReader in{*bytes}; !in.rest().empty();) {
    const auto entity = take<Entity>(in);

    // The table of entities has no gaps, so a file cannot claim more memory than it fills.
    const bool fits = entities_ == this
                          ? entity.index == count_ && count_ < max_entities
                          : slots.has(entity.index) && slots.get(entity.index).alive &&
                                slots.get(entity.index).generation == entity.generation;
    if (!fits) {
      return Error{fmt::format("saved \"{}\": entity {} does not exist", name, to_string(entity))};
    }
    read_row(entity.index, in);
  }
  return {};
}

}  // namespace isotick::detail
