// Canonical bytes to a FlatBuffers table.

#include <isotick/core/command.hpp>

#include "core/shapes.hpp"
#include "core/table_form.hpp"

namespace isotick {
namespace {

class TableBuilder {
 public:
  explicit TableBuilder(ByteView canonical) : in_{canonical} {}

  Bytes build(const Shape& shape) {
    builder_.Finish(table(shape));
    ISOTICK_ASSERT(!in_.failed(), "these are not the canonical bytes of " + shape.name);
    return {builder_.GetBufferPointer(), builder_.GetBufferPointer() + builder_.GetSize()};
  }

 private:
  using Offset = flatbuffers::Offset<void>;

  /// A field that waits for its table, which can start only when all that it refers to is built.
  struct Field {
    std::size_t number;
    std::size_t scalar_size;
    std::uint64_t bits;
    Offset offset;
  };

  Offset table(const Shape& shape) {
    std::vector<Field> fields;
    if (shape.kind == ShapeKind::Variant) {
      const auto held = in_.take<std::uint8_t>();
      take_field(shape.parts.at(held), held, fields);
    } else if (shape.parts.empty()) {
      detail::take<bool>(in_);
    } else {
      for (std::size_t i = 0; i < shape.parts.size(); ++i) take_field(shape.parts[i], i, fields);
    }

    const flatbuffers::uoffset_t start = builder_.StartTable();
    for (const Field& field : fields) add(field);
    return {builder_.EndTable(start)};
  }

  void take_field(const Shape& part, std::size_t number, std::vector<Field>& fields) {
    if (part.kind == ShapeKind::Optional) {
      if (detail::take<bool>(in_)) take_field(part.parts[0], number, fields);
    } else if (const std::size_t size = detail::scalar_size(part); size > 0) {
      fields.push_back({number, size, detail::take_scalar(part, in_), {}});
    } else {
      fields.push_back({number, 0, 0, referred(part)});
    }
  }

  void add(const Field& field) {
    const flatbuffers::voffset_t slot = detail::slot_of(field.number);
    if (field.scalar_size == 0) return builder_.AddOffset(slot, field.offset);

    detail::with_width(field.scalar_size, [&]<class T>(T /*zero*/) {
      builder_.AddElement(slot, static_cast<T>(field.bits));
    });
  }

  Offset referred(const Shape& shape) {
    if (detail::is_vector(shape)) return vector(shape);
    if (shape.kind != ShapeKind::String) return table(shape);
    return builder_.CreateString(detail::take<std::string>(in_)).Union();
  }

  Offset vector(const Shape& shape) {
    const std::uint32_t count = shape.kind == ShapeKind::Array ? shape.size : in_.take_count();
    const Shape& element = shape.parts[0];

    if (const std::size_t size = detail::scalar_size(element); size > 0) {
      return detail::with_width(size, [&]<class T>(T /*zero*/) {
        std::vector<T> values(count);
        for (T& value : values) value = in_.take<T>();
        return builder_.CreateVector(values).Union();
      });
    }

    std::vector<Offset> offsets(count);
    for (Offset& offset : offsets) offset = referred(element);
    return builder_.CreateVector(offsets).Union();
  }

  ByteReader in_;
  flatbuffers::FlatBufferBuilder builder_{256};
};

}  // namespace

Bytes to_table(const Shape& shape, ByteView canonical) {
  return TableBuilder{canonical}.build(detail::TableForm{shape}.shape());
}

}  // namespace isotick
