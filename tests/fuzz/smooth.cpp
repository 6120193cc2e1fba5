// A libFuzzer target: any rows and any options give a curve or an Error.

#include <cmath>
#include <cstdlib>

#include "columns.hpp"
#include "kernreg/kernreg.hpp"
#include "options.hpp"

using namespace kernreg;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  FuzzedDataProvider input(bytes, size);
  const int rows = input.PickValueInArray({1, 2, 3, 4, 7, 20, 70, 400, 2500});
  const Column x = drawColumn(input, rows);
  const Column y = drawColumn(input, rows);
  const Column weights = input.ConsumeBool() ? drawColumn(input, rows) : Column();
  const auto type = WeightType(input.ConsumeBool());
  const Column at = drawColumn(input, 5);
  Rows data{x, y, weights.empty() ? std::nullopt : std::optional<Values>(weights), type};
  Column labels(rows);
  const int labelCount = input.ConsumeIntegralInRange(1, 9);
  for (int row = 0; row < rows; ++row) labels[row] = row % labelCount;
  if (input.ConsumeIntegralInRange(0, 7) == 7) data.cluster = labels;
  if (input.ConsumeIntegralInRange(0, 7) == 7) data.effects = labels;
  const double range = extentOf(x).length();

  try {
    const Options options = drawOptions(input, range > 0 && range < infinity ? range : 1);
    // Under the sanitizers, a likelihood with no maximum takes too long to tell from a hang on many rows.
    if (rows > 400 && options.family != Family::gaussian) return 0;
    Options located = options;
    const int where = input.ConsumeIntegralInRange(0, 3);
    if (where < 2) located.points = where == 0 ? 21 : 150;
    if (where == 2) located.at = Values(at);
    if (where == 3) located.at = AtData();

    const Curve curve =
        options.estimator == "density" ? density(x, located, data.weights, type) : smooth(data, located);
    if (curve.x.size() != curve.y.size()) std::abort();
    if (input.ConsumeBool()) return 0;
    Options ofRows = options;
    ofRows.interval.reset();
    Smoother smoother(data);
    smoother.influence(x[0], ofRows);
    smoother.diagnose(ofRows);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
