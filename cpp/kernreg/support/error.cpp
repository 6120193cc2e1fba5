#include "kernreg/support/error.hpp"

#include <cmath>
#include <cstdint>

// Numbers are formatted here because printf and to_chars each add 10 kB or more to the engine.
namespace kernreg {
namespace {

std::string digitsOf(double whole) {
  std::string digits;
  auto rest = static_cast<std::uint64_t>(whole);
  do {
    digits.insert(digits.begin(), static_cast<char>('0' + rest % 10));
    rest /= 10;
  } while (rest > 0);
  return digits;
}

std::string withDecimals(double value, int decimals) {
  for (int place = 0; place < decimals; ++place) value *= 10;
  std::string text = digitsOf(std::round(value));
  while (std::cmp_less_equal(text.size(), decimals)) text.insert(text.begin(), '0');
  text.insert(text.end() - decimals, '.');
  while (text.back() == '0') text.pop_back();
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace

std::string toText(double value) {
  if (std::isnan(value)) return "NaN";
  if (value < 0) return "-" + toText(-value);
  if (std::isinf(value)) return "Infinity";
  if (value < 1e16 && value == std::floor(value)) return digitsOf(value);

  int exponent = 0;
  double mantissa = value;
  for (; mantissa >= 10; ++exponent) mantissa /= 10;
  for (; mantissa < 1; --exponent) mantissa *= 10;
  if (exponent >= -4 && exponent < 16) return withDecimals(value, exponent < 5 ? 5 - exponent : 1);
  return withDecimals(mantissa, 5) + "e" + toText(exponent);
}

std::string message(std::initializer_list<MessagePart> parts) {
  std::string text;
  for (const MessagePart& part : parts) text += part.isText ? std::string(part.text) : toText(part.number);
  return text;
}

void fail(ErrorCode code, std::initializer_list<MessagePart> parts) {
  throw Error(code, message(parts));
}

}  // namespace kernreg
