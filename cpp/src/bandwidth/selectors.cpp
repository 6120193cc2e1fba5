#include "bandwidth/selectors.hpp"

#include "numerics/error.hpp"

namespace kernreg {
namespace {

constexpr Selector table[] = {
    {.name = "auto", .select = automaticBandwidth, .takesFamily = true},
    {.name = "rule-of-thumb", .select = ruleOfThumb},
    {.name = "plugin", .select = directPlugIn},
    {.name = "cv", .select = crossValidation, .takesFamily = true},
    {.name = "gcv", .select = generalisedCv, .takesFamily = true},
    {.name = "aicc", .select = correctedAic, .takesFamily = true},
    {.name = "oscv", .select = oneSidedCv},
    {.name = "bagged-cv", .select = baggedCv, .takesFamily = true},
    {.name = "bootstrap", .select = bootstrapBandwidth},
};

}  // namespace

std::span<const Selector> selectorTable() {
  return table;
}

const Selector& selectorNamed(std::string_view name) {
  for (const Selector& selector : table) {
    if (selector.name == name) return selector;
  }
  failOption("bandwidth", {"bandwidth \"", name, "\" is not the name of a selector."});
}

}  // namespace kernreg
