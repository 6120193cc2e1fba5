#pragma once

#include <algorithm>
#include <limits>

#include "numerics/buffer.hpp"
#include "numerics/sort.hpp"

namespace kernreg {

// Where a kernel is placed: u = (x − centre)/h.
struct Window {
  double centre = 0;
  double h = 1;
};

// Windows in order of centre.
struct Windows {
  Values centres;
  // One bandwidth for all, or one each.
  Values bandwidths;

  std::size_t size() const { return centres.size(); }
  bool sameWidth() const { return bandwidths.size() == 1; }

  // A bandwidth of 0, as when ties fill a span, holds just the rows at the centre.
  Window operator[](std::size_t i) const {
    return {centres[i],
            std::clamp(bandwidths[sameWidth() ? 0 : i], 1e-300, std::numeric_limits<double>::max())};
  }
};

// Some of a list of windows, by their increasing numbers.
class PickedWindows : public Windows {
 public:
  PickedWindows(const Windows& all, std::span<const std::uint32_t> numbers)
      : centres_(gather(all.centres, numbers)),
        bandwidths_(all.sameWidth() ? Column(all.bandwidths) : gather(all.bandwidths, numbers)) {
    centres = centres_;
    bandwidths = bandwidths_;
  }

 private:
  Column centres_;
  Column bandwidths_;
};

}  // namespace kernreg
