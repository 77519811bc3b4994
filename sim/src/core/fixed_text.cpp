#include <algorithm>
#include <optional>

#include <isotick/core/fixed.hpp>
#include <isotick/core/text.hpp>

namespace isotick {
namespace {

constexpr std::uint64_t steps_in_one = std::uint64_t{1} << Fixed::fraction_bits;

/// A number as it was written, with the point moved by its exponent.
struct Decimal {
  bool negative = false;
  std::string digits;
  std::int64_t point = 0;

  [[nodiscard]] std::uint64_t digit(std::int64_t place) const {
    if (place < 0 || place >= std::ssize(digits)) return 0;
    return digits[static_cast<std::size_t>(place)] - '0';
  }
};

bool skip_one_of(std::string_view& text, std::string_view letters) {
  if (text.empty() || letters.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

bool take_minus(std::string_view& text) {
  const bool negative = text.starts_with('-');
  skip_one_of(text, "+-");
  return negative;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<std::int64_t> take_exponent(std::string_view& text) {
  if (!skip_one_of(text, "eE")) return 0;

  const bool negative = take_minus(text);
  const std::string_view digits = take_digits(text);
  if (digits.empty()) return std::nullopt;

  constexpr std::int64_t beyond_any_text = std::int64_t{1} << 50;
  std::int64_t size = 0;
  for (const char digit : digits) size = std::min(size * 10 + (digit - '0'), beyond_any_text);
  return negative ? -size : size;
}

std::optional<Decimal> split_decimal(std::string_view text) {
  Decimal number;
  number.negative = take_minus(text);
  number.digits = take_digits(text);
  number.point = std::ssize(number.digits);
  if (skip_one_of(text, ".")) number.digits += take_digits(text);

  const std::optional<std::int64_t> exponent = take_exponent(text);
  if (number.digits.empty() || !exponent || !text.empty()) return std::nullopt;

  const std::size_t zeros = number.digits.find_first_not_of('0');
  if (zeros == std::string::npos) return Decimal{};

  number.digits.erase(0, zeros);
  number.point += *exponent - static_cast<std::int64_t>(zeros);
  return number;
}

/// The nearest count of steps to the size of `number`, if a Fixed can hold it.
std::optional<std::uint64_t> nearest_steps(const Decimal& number) {
  constexpr int most_whole_digits = 10;
  if (number.point > most_whole_digits) return std::nullopt;

  std::uint64_t whole = 0;
  for (std::int64_t place = 0; place < number.point; ++place) {
    whole = whole * 10 + number.digit(place);
  }
  if (whole > steps_in_one / 2) return std::nullopt;

  // Half a step has 33 decimal places, so later digits cannot carry a number across one.
  std::uint64_t half_steps = 0;
  for (int place = Fixed::fraction_bits; place >= 0; --place) {
    half_steps = (number.digit(number.point + place) * 2 * steps_in_one + half_steps) / 10;
  }

  const std::uint64_t steps = whole * steps_in_one + (half_steps + 1) / 2;
  if (steps > detail::magnitude(number.negative ? INT64_MIN : INT64_MAX)) return std::nullopt;
  return steps;
}

std::string whole_part_text(Fixed value) {
  return (value < 0 ? "-" : "") + std::to_string(detail::magnitude(value.trunc()));
}

Fixed after_point(Fixed value) {
  return abs(value % 1);
}

}  // namespace

std::string to_string(Fixed value) {
  const Fixed rest = after_point(value);
  if (rest == 0) return whole_part_text(value);

  // Ten places are finer than a step, so this ends by then.
  for (std::int64_t scale = 10;; scale *= 10) {
    const std::int64_t digits = (Fixed::from_raw(scale) * rest).raw();
    if (Fixed::ratio(digits, scale) == rest) {
      return whole_part_text(value) + "." + std::to_string(scale + digits).substr(1);
    }
  }
}

std::string to_exact_string(Fixed value) {
  std::string text = whole_part_text(value);
  if (after_point(value) != 0) text += '.';

  for (Fixed rest = after_point(value); rest != 0; rest = (rest * 10).fraction()) {
    text += static_cast<char>('0' + (rest * 10).floor());
  }
  return text;
}

Result<Fixed> parse_fixed(std::string_view text) {
  const std::optional<Decimal> number = split_decimal(text);
  if (!number) return Error{in_quotes(text) + " is not a decimal number, such as -12.5"};

  const std::optional<std::uint64_t> steps = nearest_steps(*number);
  if (!steps) {
    return Error{in_quotes(text) + " is out of range; a Fixed runs from " +
                 to_string(Fixed::lowest()) + " to " + to_string(Fixed::max())};
  }
  return Fixed::from_raw(static_cast<std::int64_t>(number->negative ? 0 - *steps : *steps));
}

}  // namespace isotick
