#include "smoother/terms.hpp"

#include "numerics/error.hpp"

namespace kernreg {
namespace {

bool isOneOf(OptionValue value, std::string_view values) {
  switch (value.kind) {
    case OptionValue::Kind::number:
      return hasWord(values, "number", ',') || hasWord(values, shown(value), ',');
    case OptionValue::Kind::word:
      return hasWord(values, value.word, ',');
    case OptionValue::Kind::function:
      return hasWord(values, "function", ',');
    case OptionValue::Kind::array:
      return false;
  }
  __builtin_unreachable();
}

bool standsFor(std::string_view term, const Setting& setting) {
  if (!term.starts_with(setting.option)) return false;
  const std::string_view rest = term.substr(setting.option.size());
  return rest.empty() || (rest[0] == '=' && isOneOf(setting.value, rest.substr(1)));
}

}  // namespace

std::string_view takeFirst(std::string_view& list, char separator) {
  const std::string_view first = list.substr(0, list.find(separator));
  list.remove_prefix(std::min(first.size() + 1, list.size()));
  return first;
}

bool hasWord(std::string_view words, std::string_view word, char separator) {
  while (!words.empty()) {
    if (takeFirst(words, separator) == word) return true;
  }
  return false;
}

std::string Setting::described() const {
  if (option == "call") return std::string(value.word);
  if (option == "trials" || option == "cluster" || option == "effects") return std::string(option);
  if (option == "weights") return message({"a column of ", value.word, " weights"});
  return message({option, ": ", shown(value)});
}

bool Setting::isAmong(std::string_view terms) const {
  while (!terms.empty()) {
    if (standsFor(takeFirst(terms), *this)) return true;
  }
  return false;
}

const Setting* findSetting(const Settings& settings, std::string_view term) {
  for (const Setting& setting : settings) {
    if (standsFor(term, setting)) return &setting;
  }
  return nullptr;
}

bool holdsAll(const Settings& settings, std::string_view terms) {
  while (!terms.empty()) {
    if (findSetting(settings, takeFirst(terms)) == nullptr) return false;
  }
  return true;
}

}  // namespace kernreg
