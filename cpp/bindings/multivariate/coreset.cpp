#include "multivariate/coreset/coreset.hpp"

#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/multivariate/conversions.hpp"

namespace kernreg::bindings {
namespace {

using CoresetSettings = Typed<struct CoresetSettingsTag>;
using CoresetResult = Typed<struct CoresetResultTag>;

CoresetResult coreset(const Data& data, const CoresetSettings& settings) {
  const multivariate::CoresetOptions options{
      toColumnTypes(settings["types"]), toOptionals<double>(settings["bandwidths"]),
      settings["cellWidth"].as<double>(), emscripten::vecFromJSArray<double>(settings["extremes"])};
  Dataset rows = toDataset(data);
  const std::size_t size = rows.size();
  const multivariate::Coreset set = multivariate::makeCoreset(std::move(rows), options);

  emscripten::val bandwidths = emscripten::val::array();
  for (std::size_t j = 0; j < set.bandwidths.size(); ++j) {
    if (const std::optional<double> bandwidth = set.bandwidths[j]) bandwidths.set(j, *bandwidth);
  }
  CoresetResult result(emscripten::val::object());
  result.set("x", toColumns(set.rows.x));
  result.set("y", toFloat64Array(set.rows.y));
  result.set("weights", toFloat64Array(set.rows.weights));
  result.set("bandwidths", bandwidths);
  result.set("min", set.range.min);
  result.set("max", set.range.max);
  result.set("bound", set.bound);
  result.set("n", size);
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(coreset) {
  emscripten::register_type<CoresetSettings>(
      "{ types: string[]; bandwidths: (number | undefined)[]; cellWidth: number; extremes: number[] }");
  emscripten::register_type<CoresetResult>(
      "{ x: Float64Array[]; y: Float64Array; weights: Float64Array; bandwidths: (number | undefined)[]; "
      "min: number; max: number; bound: number; n: number }");
  emscripten::function("coreset", guarded<coreset>);
}

}  // namespace kernreg::bindings
