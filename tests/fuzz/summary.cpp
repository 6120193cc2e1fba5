// A libFuzzer target: any rows, and any cells however altered, give a curve or an Error.

#include "summary/summary.hpp"

#include <cstdlib>
#include <cstring>

#include "columns.hpp"
#include "options.hpp"

using namespace kernreg;

namespace {

void alterOneNumber(FuzzedDataProvider& input, CellRecord& record) {
  std::array<double, sizeof(CellRecord) / sizeof(double)> numbers{};
  std::memcpy(numbers.data(), &record, sizeof record);
  double& number = numbers[input.ConsumeIntegralInRange(0, 1) == 0 ? input.ConsumeIntegralInRange(0, 15)
                                                                   : input.ConsumeIntegralInRange(0, 31)];
  const double other = input.PickValueInArray({0.0, -1.0, 0.5, 1.5, 1e-300, 1e15, 1e300, notANumber});
  number = input.ConsumeBool() ? other : other * number;
  std::memcpy(static_cast<void*>(&record), numbers.data(), sizeof record);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  FuzzedDataProvider input(bytes, size);
  const int rows = input.PickValueInArray({1, 2, 3, 7, 20, 70, 400});
  Column x = drawColumn(input, rows);
  Column y = drawColumn(input, rows);
  Column weights = input.ConsumeBool() ? drawColumn(input, rows) : Column();
  const auto type = WeightType(input.ConsumeBool());
  const double range = extentOf(x).length();
  const double share = input.PickValueInArray({0.02, 0.1, 2.0, 1e-3, 1e-20});
  const double resolution = std::clamp(range > 0 ? share * range : 1, 1e-280, 1e280);
  try {
    CellSummary original(resolution, type);
    original.add(std::move(x), std::move(y), std::move(weights));
    Buffer<CellRecord> records = original.cells().records();
    if (records.empty()) return 0;

    CellSummary copy(resolution, type);
    const int alterations = input.ConsumeIntegralInRange(0, 3);
    for (int k = 0; k < alterations; ++k) {
      alterOneNumber(input, records[input.ConsumeIntegralInRange<std::size_t>(0, records.size() - 1)]);
    }
    try {
      copy.add(records);
    } catch (const Error&) {
      // What a summary gives, a summary takes, and a refusal changes nothing.
      if (alterations == 0 || copy.cells().size() > 0) std::abort();
      return 0;
    }
    if (input.ConsumeBool()) copy.add(records);
    copy.means();
    Options options = drawOptions(input, 0x1p20 * resolution);
    options.points = 21;
    const Curve curve = copy.smooth(options);
    if (curve.x.size() != curve.y.size()) std::abort();
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
