#pragma once

#include <vector>

#include "smoother/option_row.hpp"

// What a call asks for, and how it is held against the terms of table.hpp.
namespace kernreg {

struct Setting {
  std::string_view option;
  OptionValue value;

  // As `degree: 2`.
  std::string described() const;
  // Whether any of some terms stands for it.
  bool isAmong(std::string_view terms) const;
};

using Settings = std::vector<Setting>;

bool hasWord(std::string_view words, std::string_view word, char separator = ' ');

// The first setting that a term stands for, or null.
const Setting* findSetting(const Settings& settings, std::string_view term);

// Whether each term stands for some setting.
bool holdsAll(const Settings& settings, std::string_view terms);

// Takes the text up to a separator off the front of `list`.
std::string_view takeFirst(std::string_view& list, char separator = ' ');

}  // namespace kernreg
