#include "image/local_fit.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "image/plain_fit.hpp"
#include "image/steering.hpp"
#include "numerics/numbers.hpp"
#include "numerics/random.hpp"

using namespace kernreg;
using namespace kernreg::image;

namespace {

// Away from the origin, and of a width that ends within a vector.
constexpr Rect area{3, 5, 22, 18};

Plane randomPlane(Random& random, double low, double high) {
  Plane plane(area);
  forEachPixel(area, [&](int x, int y) { plane(x, y) = low + (high - low) * random.uniform(); });
  return plane;
}

Kernels randomKernels(Random& random, int features) {
  Kernels kernels{
      randomPlane(random, 0.02, 1), randomPlane(random, -0.95, 0.95), randomPlane(random, 0.02, 1), {}};
  forEachPixel(area,
               [&](int x, int y) { kernels.xy(x, y) *= std::sqrt(kernels.xx(x, y) * kernels.yy(x, y)); });
  for (int k = 0; k < features; ++k) kernels.features.push_back(randomPlane(random, 0, 1));
  return kernels;
}

double plainWeight(Profile profile, double q) {
  if (profile == Profile::gaussian) return q > 20.25 ? 0 : std::exp(-q / 2);
  return q > 8 ? 0 : std::pow(1 - q / 8, 4);
}

// Visits every pixel of the image, where the fast fit cuts its window to the kernels' reach.
double plainFit(const Plane& values, const Plane& weight, const Kernels& kernels, const FitOptions& options,
                int x, int y) {
  reference::PlainFit fit(options.degree);
  forEachPixel(area, [&](int sampleX, int sampleY) {
    const int u = sampleX - x;
    const int v = sampleY - y;
    const int step = options.step;
    if (u % step != 0 || v % step != 0 || std::hypot(u, v) > (options.radius + 0.5) * step) return;
    double q = kernels.xx(x, y) * u * u + 2 * kernels.xy(x, y) * u * v + kernels.yy(x, y) * v * v;
    for (const Plane& feature : kernels.features) q += square(feature(sampleX, sampleY) - feature(x, y));
    fit.add(1.0 * u / step, 1.0 * v / step, weight(sampleX, sampleY) * plainWeight(options.profile, q),
            values(sampleX, sampleY));
  });
  return fit.solve(0, options.ridge)[0];
}

}  // namespace

TEST_CASE("the vectorised fit is the plain weighted least-squares fit") {
  const auto [profile, count] = GENERATE(table<Profile, int>({{Profile::gaussian, 1},
                                                              {Profile::gaussian, 3},
                                                              {Profile::quadweight, 1},
                                                              {Profile::quadweight, 2},
                                                              {Profile::quadweight, 3},
                                                              {Profile::quadweight, 4}}));
  const int degree = GENERATE(0, 1, 2);
  const int step = GENERATE(1, 2);
  CAPTURE(profile, count, degree, step);

  Random random(17 * count + degree);
  Planes values;
  for (int k = 0; k < count; ++k) values.push_back(randomPlane(random, 0, 255));
  const Plane weight = randomPlane(random, 0.1, 1);
  const Kernels kernels = randomKernels(random, profile == Profile::gaussian ? count : count + 2);
  const FitOptions options{profile, degree, 5, step, 0.05F};

  const Planes fitted = fitLocally(values, weight, kernels, options, area);
  for (int k = 0; k < count; ++k) {
    int wrong = 0;
    forEachPixel(area, [&](int x, int y) {
      wrong += !(std::abs(fitted[k](x, y) - plainFit(values[k], weight, kernels, options, x, y)) < 0.01);
    });
    CHECK(wrong == 0);
  }
}

TEST_CASE("a kernel on a slope has the precisions of its definition") {
  const double angle = GENERATE(0.0, 0.4, 1.1, 2.5);
  constexpr double slope = 3;
  Plane guide({0, 0, 24, 24});
  forEachPixel(guide.area(),
               [&](int x, int y) { guide(x, y) = slope * (x * std::cos(angle) + y * std::sin(angle)); });
  const Steering steering{.neighbourhood = 2,
                          .bandwidth = 2,
                          .edgeSlope = 1,
                          .shrinkage = 0.5F,
                          .elongation = 1,
                          .valueRange = 1,
                          .slopeRange = 1};
  const Kernels kernels = steerKernels({guide}, steering);

  const auto precisionTowards = [&](double direction) {
    const double u = std::cos(direction);
    const double v = std::sin(direction);
    return kernels.xx(12, 12) * u * u + 2 * kernels.xy(12, 12) * u * v + kernels.yy(12, 12) * v * v;
  };
  // e₁ = 4 and e₂ = 1.
  CHECK(std::abs(precisionTowards(angle) / 2 - 1) < 0.01);
  CHECK(std::abs(precisionTowards(angle + M_PI / 2) / 0.125 - 1) < 0.01);
}

TEST_CASE("the vector logarithm and power are as close as they claim") {
  for (int step = -300; step <= 300; ++step) {
    const float z = 0.0973F * static_cast<float>(step);
    const double power = std::exp2(static_cast<double>(z));
    REQUIRE(std::abs(powerOfTwo(everyLane(z))[0] / power - 1) < 4e-6);
    REQUIRE(std::abs(logarithmOfTwo(everyLane(static_cast<float>(power)))[0] - z) < 2e-5);
  }
}
