// The tests' scalar reference, as a WebAssembly program.

#include "image/published_recipe.hpp"

namespace {

reference::Grid<double> picture{0, 0};

}  // namespace

// Where to write the noisy samples.
extern "C" double* prepare(int width, int height) {
  picture = {width, height};
  return picture.cells.data();
}

// Where to read the result.
extern "C" double* denoise() {
  static std::vector<double> result;
  result = reference::publishedRecipe(picture);
  return result.data();
}
