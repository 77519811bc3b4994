// A FlatBuffers table from a stranger to canonical bytes. The library's verifier vouches only for
// the layout. Meaning, and the size that shared offsets expand to, are checked here.

#include <fmt/core.h>

#include <isotick/core/command.hpp>
#include <isotick/core/text.hpp>
#include <isotick/core/value.hpp>

#include "core/shapes.hpp"
#include "core/table_form.hpp"

namespace isotick {
namespace {

Error malformed_table() {
  return {"the FlatBuffers table is malformed"};
}

Error order_too_large() {
  return {fmt::format("the order is larger than the limit of {} bytes", max_order_bytes)};
}

class TableVerifier {
 public:
  /// Takes a copy, since FlatBuffers reads in place and needs its buffer aligned.
  explicit TableVerifier(ByteView table)
      : aligned_(table.size() / 8 + 1), verifier_{start(), table.size()} {
    std::copy(table.begin(), table.end(), reinterpret_cast<std::uint8_t*>(aligned_.data()));
  }

  Result<Bytes> read(const Shape& shape) && {
    ISOTICK_TRY(referred(shape, start()));

    ByteReader in{canonical_};
    ISOTICK_TRY(check_value(shape, in));
    return std::move(canonical_);
  }

 private:
  using Address = const std::uint8_t*;

  [[nodiscard]] Address start() const { return reinterpret_cast<Address>(aligned_.data()); }

  /// Reads what the offset at `place` points to.
  Result<> referred(const Shape& shape, Address place) {
    const auto offset = verifier_.VerifyOffset(static_cast<std::size_t>(place - start()));
    if (offset == 0) return malformed_table();

    Address target = place + offset;
    if (shape.kind == ShapeKind::String) {
      ISOTICK_TRY(string(target));
    } else {
      ISOTICK_TRY(detail::is_vector(shape) ? vector(shape, target) : table(shape, target));
    }
    if (canonical_.size() > max_order_bytes) return order_too_large();
    return {};
  }

  Result<> string(Address place) {
    std::size_t end = 0;
    if (!verifier_.VerifyVectorOrString(place, 1, &end)) return malformed_table();

    const ByteView text{place + sizeof(flatbuffers::uoffset_t), start() + end};
    if (!is_utf8(text_of(text))) return Error{"the text is not UTF-8"};
    detail::Codec<std::string>::write(out_, text_of(text));
    return {};
  }

  Result<> vector(const Shape& shape, Address place) {
    const std::size_t scalar_size = detail::scalar_size(shape.parts[0]);
    const std::size_t stride = scalar_size > 0 ? scalar_size : sizeof(flatbuffers::uoffset_t);
    if (!verifier_.VerifyVectorOrString(place, stride)) return malformed_table();

    const auto count = flatbuffers::ReadScalar<flatbuffers::uoffset_t>(place);
    if (shape.kind == ShapeKind::List) {
      out_.put(count);
    } else if (count != shape.size) {
      return Error{fmt::format("expected {} elements, not {}", shape.size, count)};
    }

    Address first = place + sizeof count;
    if (scalar_size > 0) {
      out_.put_bytes({first, count * stride});
      return {};
    }
    for (std::size_t i = 0; i < count; ++i)
      ISOTICK_TRY(referred(shape.parts[0], first + i * stride));
    return {};
  }

  Result<> table(const Shape& shape, Address place) {
    if (!verifier_.VerifyTableStart(place)) return malformed_table();
    const auto& fields = *reinterpret_cast<const flatbuffers::Table*>(place);
    const bool is_variant = shape.kind == ShapeKind::Variant;

    int fields_read = 0;
    for (std::size_t i = 0; i < shape.parts.size(); ++i) {
      Address value = fields.GetAddressOf(detail::slot_of(i));
      if (is_variant && value == nullptr) continue;
      if (is_variant) out_.put(static_cast<std::uint8_t>(i));

      const Result<> read = field(shape.parts[i], value);
      if (!read) return read.error().at(printable(shape.parts[i].field));
      ++fields_read;
    }

    if (is_variant && fields_read != 1) return Error{"exactly one alternative must be set"};
    if (shape.parts.empty()) out_.put(std::uint8_t{0});
    verifier_.EndTable();
    return {};
  }

  /// `place` is null where the field is absent.
  Result<> field(const Shape& part, Address place) {
    const std::size_t scalar_size = detail::scalar_size(part);

    if (part.kind == ShapeKind::Optional) {
      detail::append(out_, place != nullptr);
      return place != nullptr ? field(part.parts[0], place) : Result<>{};
    }
    if (place == nullptr) return absent_field(part);
    if (scalar_size == 0) return referred(part, place);

    if (!verifier_.Verify(static_cast<std::size_t>(place - start()), scalar_size)) {
      return malformed_table();
    }
    out_.put_bytes({place, scalar_size});
    return {};
  }

  Result<> absent_field(const Shape& part) {
    if (detail::scalar_size(part) > 0) {
      detail::put_scalar(part, detail::absent_scalar(part), out_);
    } else if (part.kind == ShapeKind::String || part.kind == ShapeKind::List) {
      out_.put(std::uint32_t{0});
    } else {
      return Error{"is missing"};
    }
    return {};
  }

  std::vector<std::uint64_t> aligned_;
  flatbuffers::Verifier verifier_;
  Bytes canonical_;
  ByteWriter out_{canonical_};
};

}  // namespace

Result<Bytes> from_table(const Shape& shape, ByteView table) {
  if (table.size() > max_order_bytes) return order_too_large();
  return TableVerifier{table}.read(detail::TableForm{shape}.shape());
}

}  // namespace isotick
