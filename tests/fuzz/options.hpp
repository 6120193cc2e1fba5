#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cmath>

#include "bandwidth/selectors.hpp"
#include "smoother/plan.hpp"

namespace kernreg {

template <class Row>
const Row& drawRow(FuzzedDataProvider& input, std::span<const Row> table) {
  return table[input.ConsumeIntegralInRange<std::size_t>(0, table.size() - 1)];
}

// `unit` is a typical length of x.
inline OptionValue drawValue(FuzzedDataProvider& input, const OptionRow& option, double unit) {
  const auto upTo = [&](int max) { return input.ConsumeIntegralInRange(0, max); };
  if (option.name == "kernel") return drawRow(input, namedKernels()).name;
  if (option.name == "bandwidth" && input.ConsumeBool()) return drawRow(input, selectorTable()).name;
  if (!option.numbers) return drawRow(input, option.words).text;
  if (hasWord("bandwidth delta per period", option.name)) return unit * std::exp2(upTo(40) - 25);
  if (option.numbers->isWhole)
    return std::min(option.numbers->min + upTo(upTo(3) == 0 ? 200 : 3), option.numbers->max);
  return input.PickValueInArray({0.9, 0.01, 0.3, 1.4, 3.0, 1e6, 1e-9});
}

// An estimator, and any of the options that it takes. Some will not go together.
inline Options drawOptions(FuzzedDataProvider& input, double unit) {
  Options options;
  const EstimatorRow& estimator = drawRow(input, allMethods().estimators);
  options.estimator = estimator.name;
  for (const OptionRow& option : optionTable()) {
    if (hasWord("estimator points at", option.name) || input.ConsumeIntegralInRange(0, 3) < 3) continue;
    const Setting setting{option.name, drawValue(input, option, unit)};
    if (setting.isAmong(estimator.takes)) setOption(options, setting.option, setting.value);
  }
  if (input.ConsumeIntegralInRange(0, 5) == 5)
    options.season = std::vector{unit / input.PickValueInArray({2.0, 3.0, 5.5, 19.0, 1e4})};
  return options;
}

}  // namespace kernreg
