#include "summary/summary.hpp"

#include <emscripten/bind.h>

#include <cstring>

#include "bindings/common/guarded.hpp"
#include "bindings/curves/requests.hpp"
#include "bindings/curves/results.hpp"

namespace kernreg::bindings {
namespace {

constexpr std::size_t valuesPerCell = 32;
static_assert(sizeof(CellRecord) == valuesPerCell * sizeof(double), "The stored form fixes the layout.");

std::unique_ptr<CellSummary> createSummary(double resolution, bool frequency) {
  return std::make_unique<CellSummary>(resolution, frequency ? WeightType::frequency : WeightType::relative);
}

// Both additions return the rows that the summary now holds.
double addRows(CellSummary& summary, const SampleData& data) {
  summary.add(toColumn(data.x), toColumn(data.y), toColumn(data.weights));
  return summary.cells().rows();
}

double addCells(CellSummary& summary, const Float64Array& cells) {
  const Column values = toColumn(cells);
  Buffer<CellRecord> records(values.size() / valuesPerCell);
  std::memcpy(static_cast<void*>(records.data()), values.data(), records.size() * sizeof(CellRecord));
  summary.add(records);
  return summary.cells().rows();
}

Float64Array cellsOf(CellSummary& summary) {
  const Buffer<CellRecord> records = summary.cells().records();
  return toFloat64Array({reinterpret_cast<const double*>(records.data()), records.size() * valuesPerCell});
}

Float64Array meansOf(CellSummary& summary) {
  return toFloat64Array(summary.means());
}

double sizeOf(CellSummary& summary) {
  return static_cast<double>(summary.cells().size());
}

CurveData smoothSummary(CellSummary& summary, const Request& request) {
  const RequestOptions options(request);
  return toCurveData(summary.smooth(options));
}

}  // namespace

EMSCRIPTEN_BINDINGS(summary) {
  emscripten::class_<CellSummary>("CellSummary")
      .function("addRows", guarded<addRows>)
      .function("addCells", guarded<addCells>)
      .function("cells", guarded<cellsOf>)
      .function("means", guarded<meansOf>)
      .function("size", guarded<sizeOf>)
      .function("smooth", guarded<smoothSummary>);
  emscripten::function("createSummary", guarded<createSummary>);
}

}  // namespace kernreg::bindings
