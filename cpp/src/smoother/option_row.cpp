#include "smoother/option_row.hpp"

#include "numerics/error.hpp"

namespace kernreg {

std::string_view wordFor(const OptionRow& row, int value) {
  for (const Word& word : row.words) {
    if (word.value == value) return word.text;
  }
  failOption(row.name, {row.name, " has no value numbered ", value, "."});
}

int valueOfWord(const OptionRow& row, OptionValue given) {
  for (const Word& word : row.words) {
    if (word.text == given.word) return word.value;
  }
  failOption(row.name, {row.name, " cannot be ", shown(given), "."});
}

std::string shown(OptionValue value) {
  switch (value.kind) {
    case OptionValue::Kind::number:
      return message({value.number});
    case OptionValue::Kind::word:
      return message({"\"", value.word, "\""});
    case OptionValue::Kind::function:
      return "a function";
    case OptionValue::Kind::array:
      return "an array";
  }
  __builtin_unreachable();
}

void checkRange(const OptionRow& row, OptionValue value) {
  if (value.kind != OptionValue::Kind::number || !row.numbers) return;
  const NumberRange& range = *row.numbers;
  const double number = value.number;
  if (!(number >= range.min && number <= range.max) || (range.isWhole && number != std::floor(number))) {
    failOption(row.name, {row.name, " must be ", range.description, ", not ", number, "."});
  }
  if (number > range.limit) {
    failOption(row.name, {row.name, " is ", number, ", but the most is ", range.limit, "."},
               ErrorCode::tooLarge);
  }
}

}  // namespace kernreg
