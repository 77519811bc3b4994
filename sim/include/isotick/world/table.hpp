#pragma once

// Where components live. Games use these through World.

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
#include <memory>
#include <vector>

#include <isotick/core/hints.hpp>
#include <isotick/world/store.hpp>

namespace isotick {

/// How many of a component's rows a tick edits. They are hashed a page of 64 at a time if many, and
/// one by one if few. Changing it changes the hashes.
enum class Edits : std::uint8_t { Many, Few };

}  // namespace isotick

namespace isotick::detail {

/// An entity's index, as state.
struct EntitySlot {
  std::uint32_t generation = 0;
  bool alive = false;
};
ISOTICK_FIELDS(EntitySlot, generation, alive);

/// Rows by entity index, in pages of 64. A row never moves, so a reference stays good until its
/// row is removed, and the order of rows follows from the contents alone.
class TableBase : public Store {
 public:
  static constexpr std::uint32_t page_rows = 64;

  [[nodiscard]] ISOTICK_ALWAYS_INLINE bool has(std::uint32_t index) const {
    return (present(index / page_rows) & bit(index)) != 0;
  }

  /// One bit for each row of the page.
  [[nodiscard]] ISOTICK_ALWAYS_INLINE std::uint64_t present(std::uint32_t page) const {
    return page < pages_.size() ? pages_[page].present : 0;
  }

  /// The first index from `index` on that has a row, or UINT32_MAX.
  [[nodiscard]] std::uint32_t next_from(std::uint32_t index) const {
    while (index < end_index()) {
      const std::uint64_t ahead = pages_[index / page_rows].present >> (index % page_rows);
      if (ahead != 0) return index + static_cast<std::uint32_t>(std::countr_zero(ahead));
      index += page_rows - index % page_rows;
    }
    return UINT32_MAX;
  }

  [[nodiscard]] std::uint32_t end_index() const {
    return static_cast<std::uint32_t>(pages_.size()) * page_rows;
  }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] const Shape& shape() const { return *shape_; }

  virtual void erase(std::uint32_t index) = 0;

  /// Adds or replaces a row, from canonical bytes.
  virtual void read_row(std::uint32_t index, ByteReader& in) = 0;
  virtual void write_row(std::uint32_t index, ByteWriter& out) const = 0;

  /// Lets go of the pages that have lost their last row. No reference to one may be left.
  void give_back_pages() {
    if (!emptied_pages_.empty()) free_emptied_pages();
  }

  /// The pages that the next `hash` has to look at.
  [[nodiscard]] std::size_t dirty_pages() const { return dirty_pages_.size(); }

  [[nodiscard]] Hash hash() const final;
  [[nodiscard]] Hash full_hash() const final;
  void save(std::string_view name, StateWriter& out) const final;
  Result<> load(std::string_view name, const SavedState& saved) final;

  /// Saved rows carry whole ids, which come from the table of entities.
  void use_entities(const TableBase& entities) { entities_ = &entities; }

 protected:
  /// Longer rows, and those that can grow, are always hashed one by one: a long one then costs
  /// nothing when its neighbour changes.
  static constexpr std::size_t max_gathered_row_size = 512;

  struct Page {
    std::uint64_t present = 0;
    mutable std::uint64_t dirty = 0;
    void* rows = nullptr;                    ///< Owned by the derived table.
    mutable std::unique_ptr<Hash[]> hashes;  ///< The page's own, or one for each row.
  };

  TableBase(const Shape& shape, std::size_t max_row_size, Edits edits)
      : shape_{&shape},
        max_row_size_{max_row_size},
        is_hashed_by_page_{edits == Edits::Many && max_row_size <= max_gathered_row_size} {}

  static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << (index % page_rows); }

  void mark(std::uint32_t index) {
    const Page& page = pages_[index / page_rows];
    if (page.dirty == 0) dirty_pages_.push_back(index / page_rows);
    page.dirty |= bit(index);
  }

  void set_present(std::uint32_t index, bool present);

  /// Writes the rows that have a bit in `which`.
  virtual void gather(std::uint32_t page, std::uint64_t which, RawWriter& out) const = 0;

  /// Gives or takes back the memory of a page, in which every row is `T{}`.
  virtual void* take_rows() = 0;
  virtual void free_rows(void* rows) = 0;

  std::vector<Page> pages_;

 private:
  [[nodiscard]] Hash hash_gathered(std::uint32_t page, std::uint64_t which) const;
  [[nodiscard]] Hash hash_row(std::uint32_t index) const;
  void free_emptied_pages();

  const Shape* shape_;
  std::size_t max_row_size_;
  bool is_hashed_by_page_;
  const TableBase* entities_ = nullptr;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> emptied_pages_;

  mutable std::vector<std::uint32_t> dirty_pages_;
  mutable Hash sum_{};
  mutable Bytes scratch_;
};

template <class T>
class Table final : public TableBase {
 public:
  Table(const Shape& shape, Edits edits) : TableBase{shape, Codec<T>::max_size, edits} {}
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  ~Table() override {
    for (const Page& page : pages_) delete static_cast<Rows*>(page.rows);
  }

  [[nodiscard]] ISOTICK_ALWAYS_INLINE const T& get(std::uint32_t index) const { return row(index); }

  T& edit(std::uint32_t index) {
    mark(index);
    return row(index);
  }

  T& put(std::uint32_t index, T value) {
    set_present(index, true);
    return row(index) = std::move(value);
  }

  void erase(std::uint32_t index) override {
    set_present(index, false);
    row(index) = T{};
  }

  void read_row(std::uint32_t index, ByteReader& in) override { put(index, take<T>(in)); }

 private:
  using Rows = std::array<T, page_rows>;

  static constexpr std::size_t most_spare_pages = 16;

  [[nodiscard]] ISOTICK_ALWAYS_INLINE Rows& rows_of(std::uint32_t page) const {
    return *static_cast<Rows*>(pages_[page].rows);
  }

  [[nodiscard]] ISOTICK_ALWAYS_INLINE T& row(std::uint32_t index) const {
    return rows_of(index / page_rows)[index % page_rows];
  }

  void gather(std::uint32_t page, std::uint64_t which, RawWriter& out) const override {
    if constexpr (Codec<T>::max_size <= max_gathered_row_size) {
      RawWriter cursor = out;  // A local, which the bytes written cannot alias.
      const Rows& rows = rows_of(page);
      if (which == UINT64_MAX) {
        for (const T& value : rows) Codec<T>::write(cursor, value);
      } else {
        for (; which != 0; which &= which - 1) {
          Codec<T>::write(cursor, rows[static_cast<std::size_t>(std::countr_zero(which))]);
        }
      }
      out = cursor;
    }
  }

  void write_row(std::uint32_t index, ByteWriter& out) const override { append(out, row(index)); }

  void* take_rows() override {
    if (spare_pages_.empty()) return new Rows();
    Rows* rows = spare_pages_.back().release();
    spare_pages_.pop_back();
    return rows;
  }

  void free_rows(void* rows) override {
    std::unique_ptr<Rows> spare{static_cast<Rows*>(rows)};
    if (spare_pages_.size() < most_spare_pages) spare_pages_.push_back(std::move(spare));
  }

  std::vector<std::unique_ptr<Rows>> spare_pages_;
};

/// One step of a loop over components: `for (auto [entity, hunger] : world.edit<Hunger>())`.
template <class T>
struct Row {
  Entity entity;
  T& value;
};

/// The rows of a table, by ascending index. `T` is const for reading.
template <class T>
class RowRange {
  using Source = std::conditional_t<std::is_const_v<T>, const Table<std::remove_const_t<T>>,
                                    Table<std::remove_const_t<T>>>;

 public:
  class Iterator {
   public:
    Iterator(Source& table, const Table<EntitySlot>& entities)
        : table_{&table},
          entities_{&entities},
          index_{table.next_from(0)},
          end_{entities.count()} {}

    Row<T> operator*() const {
      const Entity entity{index_, entities_->get(index_).generation};
      if constexpr (std::is_const_v<T>) {
        return {entity, table_->get(index_)};
      } else {
        return {entity, table_->edit(index_)};
      }
    }

    Iterator& operator++() {
      index_ = table_->next_from(index_ + 1);
      return *this;
    }

    bool operator==(std::default_sentinel_t /*end*/) const { return index_ >= end_; }

   private:
    Source* table_;
    const Table<EntitySlot>* entities_;
    std::uint32_t index_;
    std::uint32_t end_;
  };

  RowRange(Source& table, const Table<EntitySlot>& entities)
      : table_{&table}, entities_{&entities} {}

  [[nodiscard]] Iterator begin() const { return {*table_, *entities_}; }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

 private:
  Source* table_;
  const Table<EntitySlot>* entities_;
};

}  // namespace isotick::detail
