#include "estimators/adaptive/runs.hpp"

#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/adaptive/regression.hpp"
#include "numerics/simd.hpp"

namespace kernreg::adaptive {
namespace {

struct Site {
  double x;
  double y;
  double weight;
  double variance;  // Of Σwy.
  double scale;     // What its residual is multiplied by.
  double mass;
  double rows;
  double tieSquares;
  double tieMass;
};

// Reads the sites of positive weight, in order.
class SiteReader {
 public:
  SiteReader(const Observations& data, const WeightLaw& law, const Runs& runs)
      : data_(data), law_(law), scale_(runs.scale), perUnit_(1 / runs.unitWeight) {}

  [[gnu::always_inline]] bool read(Site& site) {
    while (next_ < data_.points()) {
      const double x = scale_ * data_.x[next_];
      const std::size_t first = data_.first(next_);
      const std::size_t end = data_.first(++next_);
      if (end - first > 1 || !data_.counts.empty() || !law_.isTrivial()) {
        site = pool(x, first, end);
        if (site.rows > 0) return true;
      } else if (data_.weight(first) > 0) {
        const double w = weight(first);
        site = {x, data_.y[first], w, w, w, w, 1, 0, 0};
        return true;
      }
    }
    return false;
  }

  // Σ (weight/precision − 1) over the rows read.
  double excessNoise() const { return excessNoise_; }

 private:
  // The floor keeps squared weights from underflowing.
  double weight(std::size_t i) const { return std::max(data_.weight(i) * perUnit_, 1e-100); }

  [[gnu::noinline]] Site pool(double x, std::size_t first, std::size_t end) {
    while (first + 1 < end && data_.weight(first) == 0) ++first;
    const double origin = data_.y[first];
    Site site{x, 0, 0, 0, 0, 0, 0, 0, 0};
    // The tied rows' scatter is taken about their most precise mean.
    Double2 precise{};
    Regression ties;
    for (std::size_t i = first; i < end; ++i) {
      if (data_.weight(i) == 0) continue;
      const double w = weight(i);
      const WeightLaw::Row row = law_[i];
      const double mass = w / row.weight;
      const double massOfOne = mass / data_.count(i);
      const double precision = std::max(mass * row.precision, 1e-100);
      site.rows += data_.count(i);
      site.weight += w;
      site.y += w * (data_.y[i] - origin);
      site.variance += w * w / precision;
      excessNoise_ += data_.count(i) * (w / precision - 1);
      site.mass += w * massOfOne;
      site.tieMass += mass;
      if (!data_.scatter.empty()) site.tieSquares += massOfOne * data_.scatter[i] * perUnit_;
      precise += precision * Double2{1, data_.y[i] - origin};
      ties.add(0, data_.y[i] - origin, massOfOne * precision);
    }
    site.y = origin + site.y / site.weight;
    site.mass /= site.weight;
    site.scale = site.weight * std::sqrt(site.mass / site.variance);
    site.tieSquares += ties.yy + ties.weight * square(ties.meanY - precise[1] / precise[0]);
    site.tieMass = site.rows > 1 ? site.tieMass - ties.weight / precise[0] : 0;
    return site;
  }

  const Observations& data_;
  const WeightLaw& law_;
  double scale_;
  double perUnit_;
  std::size_t next_ = 0;
  double excessNoise_ = 0;
};

void reserve(Runs& runs, std::size_t capacity) {
  for (Column* column : {&runs.x, &runs.lastX, &runs.y, &runs.weight, &runs.precision})
    column->resize(capacity);
  runs.rowsBefore.resize(capacity + 1);
  runs.scatter.resize(capacity);
}

// `before` is the site that precedes the run, of weight 0 if there is none.
void summarise(std::span<const Site> sites, const Site& before, Runs& runs, std::size_t run) {
  double weight = 0;
  double variance = 0;
  double rows = 0;
  Offset sum{0, 0};
  for (const Site& site : sites) {
    weight += site.weight;
    variance += site.variance;
    rows += site.rows;
    sum.x += site.weight * (site.x - sites[0].x);
    sum.y += site.weight * site.y;
  }
  const double x = sites[0].x + sum.x / weight;
  const double y = sum.y / weight;

  Scatter scatter;
  double copies = 0;
  Offset previous{before.x - x, before.y - y};
  double previousScale = before.scale;
  for (const Site& site : sites) {
    const Offset offset{site.x - x, site.y - y};
    scatter.residuals.add(offset, site.scale, previous, previousScale);
    scatter.mass += site.mass;
    scatter.tieSquares += site.tieSquares;
    scatter.tieMass += site.tieMass;
    if (site.tieSquares == 0) copies += site.rows - 1;
    previous = offset;
    previousScale = site.scale;
  }
  runs.x[run] = std::min(x, sites.back().x);
  runs.lastX[run] = sites.back().x;
  runs.y[run] = y;
  runs.weight[run] = weight;
  runs.precision[run] = weight * (weight / variance);
  runs.rowsBefore[run + 1] = runs.rowsBefore[run] + rows;
  runs.scatter[run] = scatter;
  runs.copies += copies;
}

}  // namespace

Runs mergeRuns(const Observations& data, const Census& census, double resolution, const WeightLaw& law) {
  const double maxRows = census.sites > resolution ? census.rows / resolution + 0.5 : 0;
  Runs runs;
  runs.scale = std::ldexp(1.0, std::min(-std::ilogb(census.range), 1000));
  runs.unitWeight = census.weight / census.rows;
  runs.sites = census.sites;
  runs.range = runs.scale * census.range;
  runs.rowsBefore = Column(1, 0.0);
  reserve(runs, static_cast<std::size_t>(std::min(census.sites, 1.5 * resolution)));
  std::size_t size = 0;

  // Runs widen along the tails, or a long tail would be left as single rows.
  const auto widest = [&](double x) {
    const double beyond = std::max(0.0, std::abs(x - runs.scale * census.median) - runs.range);
    return widestRun * (runs.range + tailWidening * beyond) / resolution;
  };

  SiteReader reader(data, law, runs);
  Buffer<Site> members(static_cast<std::size_t>(std::min(maxRows, census.sites)) + 2);
  reader.read(members[0]);
  Site before{members[0].x, members[0].y, 0, 0, 0, 0, 1, 0, 0};
  for (double remaining = census.sites; remaining > 0;) {
    const double width = widest(members[0].x);
    // The ends of the data, and the far side of a gap, keep their own x.
    const bool alone = size == 0 || members[0].x - before.x > width;
    std::size_t count = 1;
    double rows = members[0].rows;
    for (; reader.read(members[count]); ++count) {
      rows += members[count].rows;
      const bool isLast = remaining == static_cast<double>(count + 1);
      if (alone || isLast || rows > maxRows || members[count].x - members[0].x > width) break;
    }

    if (size == runs.x.size()) reserve(runs, 2 * size);
    summarise({members.data(), count}, before, runs, size++);
    remaining -= static_cast<double>(count);
    before = members[count - 1];
    // The site that ended this run starts the next.
    if (remaining > 0) members[0] = members[count];
  }
  reserve(runs, size);
  runs.weightOverPrecision = 1 + reader.excessNoise() / runs.rows();
  return runs;
}

}  // namespace kernreg::adaptive
