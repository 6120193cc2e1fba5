#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "kernels/constants.hpp"

namespace kernreg::bindings {
namespace {

struct KernelConstants {
  double support = 0;
  double mu2 = 0;
  double roughness = 0;
  double efficiency = 0;
};

KernelConstants kernelConstants(const std::string& name) {
  const Kernel& kernel = kernelNamed(name);
  const double mu2 = kernel.order() == 2 ? moment(kernel, 2) : 0;
  return {kernel.isCompact() ? 1 : infinity, mu2, roughness(kernel), efficiency(kernel)};
}

double evaluateKernel(const std::string& name, double u) {
  return kernelNamed(name)(u);
}

}  // namespace

EMSCRIPTEN_BINDINGS(kernels) {
  emscripten::value_object<KernelConstants>("KernelConstants")
      .field("support", &KernelConstants::support)
      .field("mu2", &KernelConstants::mu2)
      .field("roughness", &KernelConstants::roughness)
      .field("efficiency", &KernelConstants::efficiency);
  emscripten::function("kernelConstants", guarded<kernelConstants>);
  emscripten::function("evaluateKernel", guarded<evaluateKernel>);
}

}  // namespace kernreg::bindings
