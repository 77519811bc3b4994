#include "core/table_form.hpp"

#include <algorithm>
#include <utility>

#include "core/shapes.hpp"

namespace isotick::detail {
namespace {

bool must_wrap(const Shape& outer, const Shape& part) {
  if (outer.kind == ShapeKind::Struct || outer.kind == ShapeKind::Tuple) return false;
  return part.kind == ShapeKind::Optional || (is_vector(outer) && is_vector(part));
}

bool fits_a_table(const Shape& shape) {
  return shape.kind != ShapeKind::Map &&
         std::all_of(shape.parts.begin(), shape.parts.end(), [&](const Shape& part) {
           return fits_a_table(part) && !must_wrap(shape, part);
         });
}

void rewrite_for_table(Shape& shape) {
  if (shape.kind == ShapeKind::Map) {
    Shape entry{.kind = ShapeKind::Struct, .parts = std::move(shape.parts)};
    entry.parts[0].field = "key";
    entry.parts[1].field = "value";
    shape.kind = ShapeKind::List;
    shape.parts = {std::move(entry)};
  }

  for (Shape& part : shape.parts) {
    rewrite_for_table(part);
    if (!must_wrap(shape, part)) continue;

    Shape wrapper{.kind = ShapeKind::Struct, .field = std::exchange(part.field, "value")};
    wrapper.parts.push_back(std::move(part));
    part = std::move(wrapper);
  }
}

}  // namespace

TableForm::TableForm(const Shape& shape) : shape_{&shape} {
  if (fits_a_table(shape)) return;

  rewritten_ = shape;
  rewrite_for_table(rewritten_);
  shape_ = &rewritten_;
}

std::uint64_t absent_scalar(const Shape& shape) {
  if (shape.enumerators.empty() || find_enumerator(shape, 0) != nullptr) return 0;
  return static_cast<std::uint64_t>(shape.enumerators.front().value);
}

}  // namespace isotick::detail
