#include <emscripten/bind.h>

#include <cstdint>

#include "bindings/common/arrays.hpp"
#include "bindings/common/enum_names.hpp"
#include "bindings/common/guarded.hpp"
#include "image/denoise.hpp"
#include "image/ellipses.hpp"
#include "image/inpaint.hpp"
#include "image/upscale.hpp"

namespace kernreg::bindings {
namespace {

using namespace kernreg::image;

using Samples = Typed<struct SamplesTag>;
using MethodName = Typed<struct MethodNameTag>;

struct Tile {
  Samples samples;
  Rect area;
  int channels = 1;
};

struct InpaintStart {
  InpaintPlan plan;
  Samples filled;
};

struct EllipseColumns {
  Float64Array x;
  Float64Array y;
  Float64Array major;
  Float64Array minor;
  Float64Array angle;
};

Image toImage(const Tile& tile, const Content& content = {}) {
  const bool holdsBytes = tile.samples["BYTES_PER_ELEMENT"].as<int>() == 1;
  if (holdsBytes) return {tile.area, tile.channels, toBuffer<std::uint8_t>(tile.samples)};
  return {tile.area, tile.channels, toBuffer<float>(tile.samples), content.levelsPerUnit};
}

Image toWholeImage(const Tile& whole, const Image* known = nullptr) {
  Image image = toImage(whole);
  image.detectScale(known);
  return image;
}

Samples toSamples(const Image& image) {
  if (image.floats().empty()) return Samples(toTypedArray<std::uint8_t>(image.bytes()));
  return Samples(toTypedArray<float>(image.floats()));
}

constexpr EnumName<Method> methods[] = {
    {Method::steering, "steering"}, {Method::classic, "classic"}, {Method::bilateral, "bilateral"}};

// Plans travel between workers, which an Embind enum cannot.
template <class Owner>
MethodName getMethod(const Owner& owner) {
  return MethodName(toName(owner.method, methods));
}

template <class Owner>
void setMethod(Owner& owner, const MethodName& name) {
  owner.method = toEnum(name, methods);
}

DenoisePlan startDenoising(const Tile& whole, const DenoiseOptions& options) {
  return planDenoising(toWholeImage(whole), options);
}

Samples denoiseTile(const Tile& tile, const DenoisePlan& plan, const Rect& wanted) {
  return toSamples(denoise(toImage(tile, plan.content), plan, wanted));
}

InpaintStart startInpainting(const Tile& whole, const Tile& known) {
  const Image mask = toImage(known);
  const Image image = toWholeImage(whole, &mask);
  const InpaintPlan plan = planInpainting(image, mask);
  return {plan, toSamples(fillSmoothly(image, mask, plan))};
}

Samples inpaintTile(const Tile& filled, const Tile& known, const InpaintPlan& plan, const Rect& wanted) {
  return toSamples(inpaint(toImage(filled, plan.content), toImage(known), plan, wanted));
}

UpscalePlan startUpscaling(const Tile& whole, int width, int height) {
  return planUpscaling(toWholeImage(whole), width, height);
}

Samples upscaleTile(const Tile& tile, const UpscalePlan& plan, const Rect& wanted) {
  return toSamples(upscale(toImage(tile, plan.content), plan, wanted));
}

EllipseColumns ellipses(const Tile& guide, float sigma, int pass, int spacing) {
  const auto [x, y, major, minor, angle] = steeringEllipses(toWholeImage(guide), sigma, pass, spacing);
  return {toFloat64Array(x), toFloat64Array(y), toFloat64Array(major), toFloat64Array(minor),
          toFloat64Array(angle)};
}

}  // namespace

EMSCRIPTEN_BINDINGS(image) {
  using emscripten::value_object;
  emscripten::register_type<Samples>("Uint8Array | Uint8ClampedArray | Float32Array");
  emscripten::register_type<MethodName>("'steering' | 'classic' | 'bilateral'");
  emscripten::register_optional<float>();
  emscripten::register_optional<int>();

  value_object<Rect>("Rect")
      .field("left", &Rect::left)
      .field("top", &Rect::top)
      .field("right", &Rect::right)
      .field("bottom", &Rect::bottom);
  value_object<Tile>("Tile")
      .field("samples", &Tile::samples)
      .field("area", &Tile::area)
      .field("channels", &Tile::channels);
  value_object<Content>("Content")
      .field("colours", &Content::colours)
      .field("translucent", &Content::translucent)
      .field("min", &Content::min)
      .field("max", &Content::max)
      .field("levelsPerUnit", &Content::levelsPerUnit);

  value_object<Noise>("Noise").field("brightness", &Noise::brightness).field("colour", &Noise::colour);
  static_assert(scaleCount == 3);
  emscripten::value_array<NoiseByScale>("NoiseByScale")
      .element(emscripten::index<0>())
      .element(emscripten::index<1>())
      .element(emscripten::index<2>());
  value_object<DenoiseOptions>("DenoiseRequest")
      .field("method", &getMethod<DenoiseOptions>, &setMethod<DenoiseOptions>)
      .field("sigma", &DenoiseOptions::sigma)
      .field("degree", &DenoiseOptions::degree)
      .field("iterations", &DenoiseOptions::iterations)
      .field("bandwidth", &DenoiseOptions::bandwidth);
  value_object<DenoisePlan>("DenoisePlan")
      .field("content", &DenoisePlan::content)
      .field("sigma", &DenoisePlan::sigma)
      .field("noise", &DenoisePlan::noise)
      .field("method", &getMethod<DenoisePlan>, &setMethod<DenoisePlan>)
      .field("degree", &DenoisePlan::degree)
      .field("iterations", &DenoisePlan::iterations)
      .field("bandwidth", &DenoisePlan::bandwidth)
      .field("halo", &DenoisePlan::halo);
  emscripten::function("startDenoising", guarded<startDenoising>);
  emscripten::function("denoiseTile", guarded<denoiseTile>);

  value_object<InpaintPlan>("InpaintPlan")
      .field("content", &InpaintPlan::content)
      .field("halo", &InpaintPlan::halo);
  value_object<InpaintStart>("InpaintStart")
      .field("plan", &InpaintStart::plan)
      .field("filled", &InpaintStart::filled);
  emscripten::function("startInpainting", guarded<startInpainting>);
  emscripten::function("inpaintTile", guarded<inpaintTile>);

  value_object<UpscalePlan>("UpscalePlan")
      .field("content", &UpscalePlan::content)
      .field("from", &UpscalePlan::from)
      .field("to", &UpscalePlan::to)
      .field("halo", &UpscalePlan::halo);
  emscripten::function("startUpscaling", guarded<startUpscaling>);
  emscripten::function("upscaleTile", guarded<upscaleTile>);

  value_object<EllipseColumns>("EllipseColumns")
      .field("x", &EllipseColumns::x)
      .field("y", &EllipseColumns::y)
      .field("major", &EllipseColumns::major)
      .field("minor", &EllipseColumns::minor)
      .field("angle", &EllipseColumns::angle);
  emscripten::function("ellipses", guarded<ellipses>);
}

}  // namespace kernreg::bindings
