#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <isotick/core/saved_state.hpp>
#include <isotick/core/text.hpp>
#include <isotick/core/value.hpp>

#include "core/shapes.hpp"

namespace isotick {
namespace {

constexpr std::string_view state_signature = "isotick state 1\n";
constexpr std::size_t max_sections = 4096;

/// The byte values that a grid holds, each once.
Bytes distinct_cells(ByteView cells) {
  std::array<bool, 256> seen{};

  // Neighbours are mostly alike, so whole blocks are passed over by one comparison.
  constexpr std::size_t block = 64;
  for (std::size_t start = 0; start < cells.size(); start += block) {
    const ByteView run = cells.subspan(start, std::min(block, cells.size() - start));
    const bool is_uniform = std::equal(run.begin() + 1, run.end(), run.begin());
    for (const std::uint8_t cell : is_uniform ? run.first(1) : run) seen[cell] = true;
  }

  Bytes distinct;
  for (std::size_t cell = 0; cell < seen.size(); ++cell) {
    if (seen[cell]) distinct.push_back(static_cast<std::uint8_t>(cell));
  }
  return distinct;
}

Result<> check_grid(const Section& section) {
  const auto [width, height, depth] = section.extent;
  const detail::Wide cells = detail::multiply_wide(std::uint64_t{width} * height, depth);
  if (detail::scalar_size(section.shape) != 1 || cells.high != 0 ||
      cells.low != section.bytes.size()) {
    return Error{"the grid's size does not match its contents"};
  }

  const Bytes distinct = distinct_cells(section.bytes);
  for (ByteReader in{distinct}; !in.rest().empty();) ISOTICK_TRY(check_value(section.shape, in));
  return {};
}

Result<> check_rows(const Section& section) {
  const std::uint64_t unchecked_bytes = detail::unchecked_size(section.shape);
  std::uint32_t least_index = 0;

  for (ByteReader in{section.bytes}; !in.rest().empty();) {
    const auto entity = detail::take<Entity>(in);
    if (!entity || entity.index < least_index) return Error{"the entities are out of order"};
    least_index = entity.index + 1;

    if (unchecked_bytes > 0 && !in.take_bytes(unchecked_bytes).empty()) continue;

    const Result<> checked = check_value(section.shape, in);
    if (!checked) return checked.error().at("entity " + to_string(entity));
  }
  return {};
}

Result<> check_section(const Section& section) {
  if (section.kind == SectionKind::Grid) return check_grid(section);
  if (section.kind == SectionKind::Rows) return check_rows(section);
  if (section.kind != SectionKind::Single) return Error{"the section is of an unknown kind"};

  ByteReader in{section.bytes};
  ISOTICK_TRY(check_value(section.shape, in));
  if (!in.rest().empty()) return Error{"data is left over"};
  return {};
}

Result<> read_section(ByteReader& in, Section& section) {
  section.kind = detail::take<SectionKind>(in);
  Result<Shape> shape = detail::read_shape(in);
  if (!shape) return shape.error();

  section.shape = *std::move(shape);
  section.extent = detail::take<std::array<std::uint32_t, 3>>(in);
  section.bytes = in.take_bytes(in.take<std::uint64_t>());
  if (in.failed()) return Error{"the data ends early"};
  return check_section(section);
}

Result<> convert_value(const Shape& from, const Shape& to, ByteReader& in, ByteWriter& out) {
  const Result<Value> value = read_value(from, in);
  if (!value) return value.error();
  return write_value(to, *value, out, UnknownFields::Drop);
}

Result<Bytes> convert_grid(const Section& section, const Shape& shape) {
  std::array<std::uint8_t, 256> renumbered{};
  for (const std::uint8_t cell : distinct_cells(section.bytes)) {
    Bytes converted;
    ByteReader in{{&cell, 1}};
    ByteWriter out{converted};
    ISOTICK_TRY(convert_value(section.shape, shape, in, out));
    renumbered[cell] = converted.front();
  }

  Bytes cells{section.bytes.begin(), section.bytes.end()};
  for (std::uint8_t& cell : cells) cell = renumbered[cell];
  return cells;
}

Result<Bytes> convert_section(const Section& section, const Shape& shape) {
  if (same_layout(section.shape, shape)) return Bytes{section.bytes.begin(), section.bytes.end()};
  if (section.kind == SectionKind::Grid) return convert_grid(section, shape);

  Bytes converted;
  ByteWriter out{converted};
  for (ByteReader in{section.bytes}; !in.rest().empty();) {
    if (section.kind == SectionKind::Rows) out.put(in.take<std::uint64_t>());
    ISOTICK_TRY(convert_value(section.shape, shape, in, out));
  }
  return converted;
}

void rename_within(Shape& shape, const Rename& rename, bool is_named_section) {
  const bool is_holder = is_named_section || shape.name == rename.in;
  for (Enumerator& enumerator : shape.enumerators) {
    if (is_holder && enumerator.name == rename.from) enumerator.name = rename.to;
  }
  for (Shape& part : shape.parts) {
    if (is_holder && part.field == rename.from) part.field = rename.to;
    rename_within(part, rename, false);
  }
}

}  // namespace

RowCursor::RowCursor(const Section* section)
    : section_{section}, in_{section == nullptr ? ByteView{} : section->bytes} {
  advance();
}

void RowCursor::advance() {
  entity_ = {};
  if (in_.rest().empty()) return;

  entity_ = detail::take<Entity>(in_);
  const ByteView start = in_.rest();
  static_cast<void>(check_value(section_->shape, in_));
  bytes_ = start.first(start.size() - in_.rest().size());
}

StateWriter::StateWriter(std::uint32_t version, Bytes spare) : bytes_{std::move(spare)} {
  bytes_.assign(state_signature.begin(), state_signature.end());
  ByteWriter{bytes_}.put(version);
}

ByteWriter StateWriter::begin(const Section& header) {
  close_section();

  ByteWriter out{bytes_};
  detail::append(out, header.name);
  detail::append(out, header.kind);
  detail::write_shape(header.shape, out);
  detail::append(out, header.extent);

  section_start_ = bytes_.size();
  out.put(std::uint64_t{0});

  // Room for the sections after a map too, or the first of them would copy the whole of it.
  const std::size_t needed = bytes_.size() + header.bytes.size();
  if (needed > bytes_.capacity()) bytes_.reserve(2 * needed);
  out.put_bytes(header.bytes);
  return out;
}

void StateWriter::close_section() {
  if (section_start_ == 0) return;
  RawWriter{&bytes_[section_start_]}.put<std::uint64_t>(bytes_.size() - section_start_ - 8);
}

Bytes StateWriter::finish() && {
  close_section();
  return std::move(bytes_);
}

bool SavedState::describes_itself(ByteView bytes) {
  return text_of(bytes).starts_with(state_signature);
}

Result<SavedState> SavedState::read(ByteView bytes) {
  if (!describes_itself(bytes)) return Error{"this is not a saved state with named fields"};

  ByteReader in{bytes.subspan(state_signature.size())};
  SavedState state;
  state.version_ = in.take<std::uint32_t>();

  for (std::set<std::string> names; !in.rest().empty();) {
    if (names.size() == max_sections) {
      return Error{fmt::format("the state is past the limit of {} sections", max_sections)};
    }

    Section& section = state.sections_.emplace_back();
    section.name = detail::take<std::string>(in);
    const Result<> read =
        names.insert(section.name).second ? read_section(in, section) : Error{"it comes twice"};
    if (!read) return read.error().at("saved " + in_quotes(section.name));
  }
  return state;
}

const Section* SavedState::find(std::string_view name) const {
  const auto found = std::find_if(sections_.begin(), sections_.end(),
                                  [&](const Section& section) { return section.name == name; });
  return found == sections_.end() ? nullptr : &*found;
}

void SavedState::apply(const Rename& rename) {
  for (Section& section : sections_) {
    if (!rename.in.empty()) {
      rename_within(section.shape, rename, section.name == rename.in);
    } else if (section.name == rename.from) {
      section.name = rename.to;
    }
  }
}

Result<Bytes> SavedState::bytes_as(std::string_view name, SectionKind kind,
                                   const Shape& shape) const {
  const Section* section = find(name);
  if (section == nullptr) return Bytes{};

  Result<Bytes> bytes = section->kind == kind ? convert_section(*section, shape)
                                              : Error{"it is not the kind of section expected"};
  if (!bytes) return bytes.error().at("saved " + in_quotes(name));
  return bytes;
}

}  // namespace isotick
