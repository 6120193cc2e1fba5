#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "kernreg/options.hpp"
#include "numerics/numbers.hpp"

// An option by its name: what it accepts, and how it is read from and written to an Options.
namespace kernreg {

// The value of any option, as far as the rules need to know it.
struct OptionValue {
  enum class Kind { number, word, function, array };

  constexpr OptionValue(double value) : kind(Kind::number), number(value) {}
  constexpr OptionValue(std::string_view value) : kind(Kind::word), word(value) {}
  constexpr OptionValue(Kind opaque) : kind(opaque) {}

  bool operator==(const OptionValue&) const = default;

  Kind kind;
  double number = 0;
  std::string_view word;
};

struct NumberRange {
  // As a message says it.
  std::string_view description;
  double min;
  double max = std::numeric_limits<double>::max();
  bool isWhole = false;
  // A number in the range but above this is too large, not wrong.
  double limit = infinity;
};

// The word for one value of an enum or a bool.
struct Word {
  template <class Value>
  constexpr Word(std::string_view name, Value meaning) : text(name), value(static_cast<int>(meaning)) {}

  std::string_view text;
  int value;
};

struct OptionRow;

struct OptionMember {
  // Nothing if the option is not given.
  std::optional<OptionValue> (*read)(const Options&, const OptionRow&);
  void (*write)(Options&, const OptionRow&, OptionValue);
};

struct OptionRow {
  std::string_view name;
  OptionMember member;
  std::optional<NumberRange> numbers = {};
  // Of an enum or a bool. The names of estimators, kernels and selectors are in tables of their own.
  std::span<const Word> words = {};
  // A value that asks for nothing, and so suits every estimator.
  std::optional<OptionValue> neutral = {};
};

// Both fail on a value that the row has no word for.
std::string_view wordFor(const OptionRow& row, int value);
int valueOfWord(const OptionRow& row, OptionValue word);

namespace detail {

template <class T>
constexpr bool hasWords = std::is_enum_v<T> || std::is_same_v<T, bool>;

template <class T>
OptionValue read(const T& value, const OptionRow& row) {
  if constexpr (hasWords<T>) {
    return wordFor(row, static_cast<int>(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<double>(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return std::string_view(value);
  } else if constexpr (std::is_same_v<T, AtData>) {
    return std::string_view("data");
  } else {
    return std::is_same_v<T, KernelFunction> ? OptionValue::Kind::function : OptionValue::Kind::array;
  }
}

template <class A, class B>
OptionValue read(const std::variant<A, B>& value, const OptionRow& row) {
  return value.index() == 0 ? read(*std::get_if<A>(&value), row) : read(*std::get_if<B>(&value), row);
}

template <class T>
std::optional<OptionValue> read(const std::optional<T>& value, const OptionRow& row) {
  return value ? std::optional(read(*value, row)) : std::nullopt;
}

// A function or an array has no text, so whoever has one sets its member directly.
template <class T>
void write(T& member, const OptionRow& row, OptionValue value) {
  if constexpr (hasWords<T>) {
    member = static_cast<T>(valueOfWord(row, value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    member = static_cast<T>(value.number);
  } else if constexpr (std::is_assignable_v<T&, AtData>) {
    member = AtData();
  } else if constexpr (std::is_same_v<T, std::variant<double, std::string>>) {
    member = value.kind == OptionValue::Kind::number ? T(value.number) : T(std::string(value.word));
  } else {
    member = std::string(value.word);
  }
}

template <class T>
void write(std::optional<T>& member, const OptionRow& row, OptionValue value) {
  write(member.emplace(), row, value);
}

}  // namespace detail

template <auto Member>
inline constexpr OptionMember member{
    [](const Options& options, const OptionRow& row) -> std::optional<OptionValue> {
      return detail::read(options.*Member, row);
    },
    [](Options& options, const OptionRow& row, OptionValue value) {
      detail::write(options.*Member, row, value);
    }};

// The same for a member of `interval`.
template <auto Member>
inline constexpr OptionMember intervalMember{
    [](const Options& options, const OptionRow& row) -> std::optional<OptionValue> {
      if (!options.interval) return {};
      return detail::read(*options.interval.*Member, row);
    },
    [](Options& options, const OptionRow& row, OptionValue value) {
      IntervalOptions& interval = options.interval ? *options.interval : options.interval.emplace();
      detail::write(interval.*Member, row, value);
    }};

// As a message shows it.
std::string shown(OptionValue value);

// Fails on a number outside the row's range.
void checkRange(const OptionRow& row, OptionValue value);

}  // namespace kernreg
