#include "multivariate/coreset/coreset.hpp"

#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/multivariate/lists.hpp"
#include "bindings/multivariate/tables.hpp"

namespace kernreg::bindings {
namespace {

using CoresetSettings = Typed<struct CoresetSettingsTag>;
using CoresetResult = Typed<struct CoresetResultTag>;

CoresetResult coreset(const Data& data, const CoresetSettings& settings) {
  multivariate::CoresetOptions options{toColumnTypes(settings["types"]),
                                       toOptionals<double>(settings["bandwidths"]),
                                       settings["cellWidth"].as<double>()};
  for (const double y : toColumn(settings["extremes"])) options.knownRange.include(y);
  Dataset rows = toDataset(data);
  const std::size_t size = rows.size();
  const multivariate::Coreset set = multivariate::makeCoreset(std::move(rows), options);

  CoresetResult result(emscripten::val::object());
  result.set("x", toColumns(set.rows.x));
  result.set("y", toFloat64Array(set.rows.y));
  result.set("weights", toFloat64Array(set.rows.weights));
  result.set("bandwidths", toFloat64Array(set.bandwidths));
  result.set("least", set.range.min);
  result.set("greatest", set.range.max);
  result.set("bound", set.bound);
  result.set("n", size);
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(coreset) {
  emscripten::register_type<CoresetSettings>(
      "{ types: number[]; bandwidths: (number | undefined)[]; cellWidth: number; extremes: number[] }");
  emscripten::register_type<CoresetResult>(
      "{ x: Float64Array[]; y: Float64Array; weights: Float64Array; bandwidths: Float64Array; "
      "least: number; greatest: number; bound: number; n: number }");
  emscripten::function("coreset", guarded<coreset>);
}

}  // namespace kernreg::bindings
