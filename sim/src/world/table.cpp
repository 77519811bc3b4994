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
  if (index >= end_index()) {
    pages_.resize(index / page_rows + 1);
    hashes_.resize(is_gathered() ? pages_.size() : end_index());
  }
  mark(index);
  if (has(index) == present) return;

  pages_[index / page_rows].present ^= bit(index);
  count_ = present ? count_ + 1 : count_ - 1;
}

// A page's place goes in with its bytes, which is quicker than a seed and does the same.
Hash TableBase::hash_page(std::uint32_t page) const {
  if (present(page) == 0) return {};

  scratch_.resize(16 + page_rows * max_row_size_);
  RawWriter out{scratch_.data()};
  out.put(std::uint64_t{page});
  out.put(present(page));
  gather(page, out);
  return hash_bytes({scratch_.data(), out.next});
}

Hash TableBase::hash_row(std::uint32_t index) const {
  if (!has(index)) return {};

  scratch_.clear();
  ByteWriter out{scratch_};
  out.put(index);
  write_row(index, out);
  return hash_bytes(scratch_);
}

Hash TableBase::hash() const {
  const auto replace = [this](std::uint32_t place, Hash hash) {
    sum_ = sum_ - std::exchange(hashes_[place], hash) + hash;
  };

  for (const std::uint32_t page : dirty_pages_) {
    const std::uint64_t dirty = std::exchange(pages_[page].dirty, 0);
    if (is_gathered()) {
      replace(page, hash_page(page));
      continue;
    }
    for (std::uint64_t left = dirty; left != 0; left &= left - 1) {
      const auto index = page * page_rows + static_cast<std::uint32_t>(std::countr_zero(left));
      replace(index, hash_row(index));
    }
  }
  dirty_pages_.clear();
  return sum_;
}

Hash TableBase::full_hash() const {
  Hash sum{};
  for (std::uint32_t place = 0; place < hashes_.size(); ++place) {
    sum = sum + (is_gathered() ? hash_page(place) : hash_row(place));
  }
  return sum;
}

void TableBase::save(std::string_view name, StateWriter& out) const {
  ByteWriter rows =
      out.begin({.name = std::string{name}, .kind = SectionKind::Rows, .shape = *shape_});

  for (std::uint32_t index = next_from(0); index < end_index(); index = next_from(index + 1)) {
    append(rows, Entity{index, slots_of(*entities_).get(index).generation});
    write_row(index, rows);
  }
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
