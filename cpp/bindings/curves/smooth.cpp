#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/curves/requests.hpp"
#include "bindings/curves/results.hpp"
#include "smoother/calls.hpp"
#include "smoother/groups.hpp"

namespace kernreg::bindings {
namespace {

using GroupNumbers = Typed<struct GroupNumbersTag>;
using Curves = Typed<struct CurvesTag>;

Plan planFor(const SampleData& data, const Options& options) {
  return planSmooth(options,
                    {data.weights.isUndefined() ? std::nullopt : std::optional(data.weightType()),
                     !data.trials.isUndefined(), !data.cluster.isUndefined(), !data.effects.isUndefined()});
}

CurveData smoothOnce(const SampleData& data, const Request& request) {
  const RequestOptions options(request);
  const Plan plan = planFor(data, options);
  PreparedSample rows(data.toSample(options.causal));
  return toCurveData(fitCurve(rows, plan));
}

Curves smoothEachGroup(const SampleData& data, const GroupNumbers& groupOf, const Request& request) {
  const RequestOptions options(request);
  const Plan plan = planFor(data, options);
  const GroupedRows rows{toColumn(data.x),
                         toColumn(data.y),
                         toColumn(data.weights),
                         data.weightType(),
                         toBuffer<std::uint32_t>(groupOf),
                         data.optionalColumns()};
  Curves curves(emscripten::val::array());
  smoothGroups(rows, plan, [&](const Curve& curve) { curves.call<void>("push", toCurveData(curve)); });
  return curves;
}

}  // namespace

EMSCRIPTEN_BINDINGS(smooth) {
  emscripten::register_type<GroupNumbers>("Uint32Array");
  emscripten::register_type<Curves>("CurveData[]");

  emscripten::function("smooth", guarded<smoothOnce>);
  emscripten::function("smoothGroups", guarded<smoothEachGroup>);
}

}  // namespace kernreg::bindings
