#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "image/clipping.hpp"
#include "image/denoise.hpp"
#include "image/inpaint.hpp"
#include "image/published_recipe.hpp"
#include "image/upscale.hpp"
#include "numerics/numbers.hpp"
#include "numerics/random.hpp"

using namespace kernreg;
using namespace kernreg::image;

namespace {

// A disc and slanted stripes on a ramp, with clipped noise. A corner is transparent.
Image scene(int width, int height, int channels, double sigma) {
  Random random(5);
  Image image({0, 0, width, height}, channels,
              Buffer<float>(static_cast<std::size_t>(width) * height * channels));
  forEachPixel(image.area(), [&](int x, int y) {
    const double ground = y > 26 ? 110 + 60 * std::sin(0.5 * x + 0.3 * y) : 20 + 1.5 * x;
    const double level = std::hypot(x - 18, y - 14) < 9 ? 200 : ground;
    for (int colour = 0; colour < image.colours(); ++colour) {
      image.set(x, y, colour, std::clamp(level - 15 * colour + sigma * random.normal(), 0.0, 255.0));
    }
    if (image.hasAlpha()) image.set(x, y, channels - 1, std::clamp(20.0F * (x + y - 6), 0.0F, white));
  });
  return image;
}

Image randomMask(const Rect& area) {
  Random random(6);
  Buffer<std::uint8_t> known(static_cast<std::size_t>(area.width()) * area.height());
  for (auto& flag : known) flag = random.uniform() < 0.2;
  known[0] = 1;
  return {area, 1, std::move(known)};
}

Image crop(const Image& image, const Rect& area) {
  Image part = image.blank(area.within(image.area()));
  forEachPixel(part.area(), [&](int x, int y) { part.copyPixel(image, x, y); });
  return part;
}

bool agrees(const Image& part, const Image& whole) {
  return std::ranges::equal(part.floats(), crop(whole, part.area()).floats());
}

template <class Values>
double rootMeanSquareError(const Values& values, const Image& truth) {
  double sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) sum += square(values[i] - truth.floats()[i]);
  return std::sqrt(sum / static_cast<double>(values.size()));
}

}  // namespace

TEST_CASE("three passes do better than the published recipe's eleven") {
  const Image clean = scene(44, 44, 1, 0);
  const Image noisy = scene(44, 44, 1, 25);
  const auto published = reference::publishedRecipe({44, 44, {noisy.floats().begin(), noisy.floats().end()}});
  const Image ours = denoise(noisy, planDenoising(noisy, {}), noisy.area());
  CHECK(rootMeanSquareError(published, clean) < 12.5);
  CHECK(rootMeanSquareError(ours.floats(), clean) < rootMeanSquareError(published, clean));
}

TEST_CASE("a tile with its halo gives the whole image's pixels, bit for bit") {
  const int channels = GENERATE(1, 4);
  const bool tall = GENERATE(false, true);
  const Image image = tall ? scene(9, 100, channels, 30) : scene(100, 9, channels, 30);
  const Rect wanted = tall ? Rect{0, 45, 9, 54} : Rect{45, 0, 54, 9};

  SECTION("denoising") {
    DenoiseOptions options;
    options.method = GENERATE(Method::steering, Method::classic, Method::bilateral);
    options.iterations = 3;
    const DenoisePlan plan = planDenoising(image, options);
    REQUIRE(plan.halo < 45);
    CHECK(agrees(denoise(crop(image, wanted.grown(plan.halo)), plan, wanted),
                 denoise(image, plan, image.area())));
  }
  SECTION("inpainting") {
    const Image known = randomMask(image.area());
    const InpaintPlan plan = planInpainting(image, known);
    const Image filled = fillSmoothly(image, known, plan);
    const Rect needed = wanted.grown(plan.halo);
    CHECK(agrees(inpaint(crop(filled, needed), crop(known, needed), plan, wanted),
                 inpaint(filled, known, plan, image.area())));
  }
  SECTION("upscaling") {
    const UpscalePlan plan = planUpscaling(image, 3 * image.area().width(), 3 * image.area().height());
    const Rect enlarged{3 * wanted.left, 3 * wanted.top, 3 * wanted.right, 3 * wanted.bottom};
    CHECK(
        agrees(upscale(crop(image, wanted.grown(plan.halo)), plan, enlarged), upscale(image, plan, plan.to)));
  }
}

TEST_CASE("a tile with its halo gives the whole image's pixels at all scales") {
  const bool tall = GENERATE(false, true);
  const int start = GENERATE(200, 201, 202, 203);
  const Image image = tall ? scene(7, 421, 4, 30) : scene(421, 7, 4, 30);
  const Rect wanted = tall ? Rect{0, start, 7, start + 9} : Rect{start, 0, start + 9, 7};
  DenoisePlan plan = planDenoising(image, {.sigma = 12});
  plan.noise = {{{12, 8}, {14, 14}, {9, 15}}};
  plan.halo = scalesReach(plan.noise, plan.iterations);
  REQUIRE(plan.halo > 2 * steeredPassesReach(plan.iterations, 12));
  REQUIRE(plan.halo < start);
  CHECK(agrees(denoise(crop(image, wanted.grown(plan.halo)), plan, wanted),
               denoise(image, plan, image.area())));
}

TEST_CASE("white noise has one power in all bands, and needs one scale") {
  Random random(7);
  Image image({0, 0, 128, 128}, 1, Buffer<float>(std::size_t{128} * 128));
  forEachPixel(image.area(), [&](int x, int y) { image.set(x, y, 0, 128 + 10 * random.normal()); });
  const NoiseSpectrum spectrum = estimateNoise(image, 1);
  for (const float power : spectrum.power[brightness]) CHECK(std::abs(std::sqrt(power) - 10) < 0.7);
  const NoiseByScale noise = splitIntoScales(spectrum);
  CHECK(scalesReach(noise, 3) == steeredPassesReach(3, noise[0].strength()));
}

TEST_CASE("the widest windows stay inside the smallest images") {
  const int width = GENERATE(1, 2, 5, 17);
  const int height = GENERATE(1, 3, 17);
  const Image image = scene(width, height, GENERATE(2, 3), 40);
  const auto inRange = [](const Image& result) {
    return std::ranges::all_of(result.floats(), [](float value) { return value >= 0 && value <= white; });
  };

  CHECK(inRange(denoise(image, planDenoising(image, {}), image.area())));
  CHECK(inRange(denoise(image, planDenoising(image, {Method::steering, 255, 2, 2, {}}), image.area())));
  CHECK(inRange(denoise(image, planDenoising(image, {Method::classic, 25, 2, 1, 8}), image.area())));

  const Image known = randomMask(image.area());
  const InpaintPlan inpainting = planInpainting(image, known);
  CHECK(inRange(inpaint(fillSmoothly(image, known, inpainting), known, inpainting, image.area())));

  const UpscalePlan upscaling = planUpscaling(image, 8 * width, 8 * height);
  CHECK(inRange(upscale(image, upscaling, upscaling.to)));
}

TEST_CASE("the clipping tables undo a simulation") {
  const double level = GENERATE(8.0, 40.0, 128.0, 240.0);
  constexpr double sigma = 40;
  constexpr int draws = 200'000;
  Random random(9);
  double sum = 0;
  double squares = 0;
  for (int draw = 0; draw < draws; ++draw) {
    const double sample = std::clamp(level + sigma * random.normal(), 0.0, 255.0);
    sum += sample;
    squares += square(sample);
  }
  const double mean = sum / draws;
  const Clipping clipping(sigma);
  CHECK(std::abs(clipping.trueLevel(mean) - level) < 0.4);
  CHECK(std::abs(clipping.varianceShare(mean) - (squares / draws - square(mean)) / square(sigma)) < 0.01);
}
