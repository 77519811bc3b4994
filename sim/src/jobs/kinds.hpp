#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include <isotick/jobs/goods.hpp>

namespace isotick::jobs {

/// Stands for a list of item kinds. The numbers depend on history, so no outcome may follow them.
enum class Kinds : std::uint32_t {};

/// Numbers each list of kinds that the `Index` meets, so that it files by number and not by text.
class KindLists {
 public:
  [[nodiscard]] Kinds number(std::span<const ItemKind> kinds) {
    const auto known = numbers_.find(kinds);
    if (known != numbers_.end()) return known->second;

    lists_.emplace_back(kinds.begin(), kinds.end());
    return numbers_[lists_.back()] = static_cast<Kinds>(lists_.size() - 1);
  }

  [[nodiscard]] Kinds number(const ItemKind& kind) { return number({&kind, 1}); }

  [[nodiscard]] const std::vector<ItemKind>& operator[](Kinds kinds) const {
    return lists_[static_cast<std::size_t>(kinds)];
  }

 private:
  struct Before {
    using is_transparent = void;

    bool operator()(std::span<const ItemKind> a, std::span<const ItemKind> b) const {
      if (a.size() != b.size()) return a.size() < b.size();
      return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
    }
  };

  std::map<std::vector<ItemKind>, Kinds, Before> numbers_;
  std::vector<std::vector<ItemKind>> lists_;
};

}  // namespace isotick::jobs
