#include <emscripten/bind.h>

#include "bindings/common/guarded.hpp"
#include "bindings/multivariate/tables.hpp"

namespace kernreg::bindings {
namespace {

std::size_t countUsableRows(const Data& data) {
  return toDataset(data).size();
}

}  // namespace

EMSCRIPTEN_BINDINGS(regress) {
  emscripten::function("countUsableRows", guarded<countUsableRows>);
}

}  // namespace kernreg::bindings
