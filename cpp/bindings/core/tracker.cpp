#include "smoother/tracker.hpp"

#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/curves/requests.hpp"
#include "bindings/curves/results.hpp"

namespace kernreg::bindings {
namespace {

using TrackerState = Typed<struct TrackerStateTag>;

// A limit that was not given is NaN.
std::unique_ptr<StreamTracker> createTracker(const Request& request, double keep, double keepLength,
                                             bool frequency) {
  TrackerOptions tracking{.weightType = frequency ? WeightType::frequency : WeightType::relative};
  if (!std::isnan(keep)) tracking.keep = static_cast<std::size_t>(std::min<double>(keep, SIZE_MAX));
  if (!std::isnan(keepLength)) tracking.keepLength = keepLength;
  const RequestOptions options(request);
  return std::make_unique<StreamTracker>(static_cast<const Options&>(options), tracking);
}

// Both additions return the rows that the tracker has now taken.
double addRows(StreamTracker& tracker, const SampleData& data) {
  tracker.add({toColumn(data.x), toColumn(data.y), toColumn(data.weights), toColumn(data.effects)});
  return static_cast<double>(tracker.rows());
}

double addRow(StreamTracker& tracker, double x, double y, double weight) {
  tracker.add({{&x, 1}, {&y, 1}, {&weight, 1}});
  return static_cast<double>(tracker.rows());
}

Float64Array latestOf(StreamTracker& tracker) {
  const CausalValue value = tracker.latest();
  return toFloat64Array(std::array{value.x, value.y, value.lower, value.upper});
}

CurveData curveOf(StreamTracker& tracker) {
  return toCurveData(tracker.curve());
}

TrackerState save(StreamTracker& tracker) {
  Archive archive;
  archive(tracker);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(archive.written().data());
  return TrackerState(toTypedArray(std::span(bytes, archive.written().size())));
}

void restore(StreamTracker& tracker, const TrackerState& state) {
  const Buffer<std::uint8_t> bytes = toBuffer<std::uint8_t>(state);
  Archive archive(std::as_bytes(std::span<const std::uint8_t>(bytes)));
  archive(tracker);
}

}  // namespace

EMSCRIPTEN_BINDINGS(tracker) {
  emscripten::register_type<TrackerState>("Uint8Array");
  emscripten::class_<StreamTracker>("StreamTracker")
      .function("addRows", guarded<addRows>)
      .function("addRow", guarded<addRow>)
      .function("latest", guarded<latestOf>)
      .function("curve", guarded<curveOf>)
      .function("save", guarded<save>)
      .function("restore", guarded<restore>);
  emscripten::function("createTracker", guarded<createTracker>);
}

}  // namespace kernreg::bindings
