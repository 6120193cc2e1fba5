#include "kernreg/adaptive/runs.hpp"

#include <array>
#include <cmath>

#include "kernreg/adaptive/constants.hpp"
#include "kernreg/support/numbers.hpp"

namespace kernreg::adaptive {
namespace {

struct Site {
  double x;
  double y;
  double weight;
  double rowWeight;  // The weighted mean of its rows' weights.
  double rows;
  double tieSquares;

  // What its residual is multiplied by.
  double scale() const { return rows == 1 ? weight : std::sqrt(weight * rowWeight); }
};

// Reads the sites of positive weight, in order.
class SiteReader {
 public:
  SiteReader(const Observations& data, double unitWeight) : data_(data), perUnit_(1 / unitWeight) {}

  bool read(Site& site) {
    while (next_ < data_.size() && data_.weight(next_) == 0) ++next_;
    if (next_ == data_.size()) return false;
    const std::size_t first = next_++;
    while (next_ < data_.size() && data_.x[next_] == data_.x[first]) ++next_;
    if (next_ - first == 1 && data_.counts.empty()) {
      site = {data_.x[first], data_.y[first], weight(first), weight(first), 1, 0};
    } else {
      site = pool(first, next_);
    }
    return true;
  }

 private:
  // The floor keeps squared weights from underflowing.
  double weight(std::size_t i) const { return std::max(data_.weight(i) * perUnit_, 1e-100); }

  Site pool(std::size_t first, std::size_t end) const {
    Site site{data_.x[first], data_.y[first], 0, 0, 0, 0};
    double offset = 0;
    for (std::size_t i = first; i < end; ++i) {
      if (data_.weight(i) == 0) continue;
      site.rows += data_.count(i);
      site.weight += weight(i);
      site.rowWeight += square(weight(i)) / data_.count(i);
      offset += weight(i) * (data_.y[i] - site.y);
    }
    site.y += offset / site.weight;
    site.rowWeight /= site.weight;
    for (std::size_t i = first; i < end; ++i) {
      if (data_.weight(i) == 0) continue;
      const double within = data_.scatter.empty() ? 0 : data_.scatter[i] * perUnit_;
      site.tieSquares += weight(i) / data_.count(i) * (weight(i) * square(data_.y[i] - site.y) + within);
    }
    return site;
  }

  const Observations& data_;
  double perUnit_;
  std::size_t next_ = 0;
};

template <class T>
void resize(Buffer<T>& buffer, std::size_t size) {
  Buffer<T> resized(size);
  std::copy_n(buffer.data(), std::min(size, buffer.size()), resized.data());
  buffer = std::move(resized);
}

void reserve(Runs& runs, std::size_t capacity) {
  resize(runs.x, capacity);
  resize(runs.y, capacity);
  resize(runs.weight, capacity);
  resize(runs.rowsBefore, capacity + 1);
  resize(runs.scatter, capacity);
}

// `before` is the site that precedes the run, of weight 0 if there is none.
void summarise(std::span<const Site> sites, const Site& before, Runs& runs, std::size_t run) {
  double weight = 0;
  double rows = 0;
  Offset sum{0, 0};
  for (const Site& site : sites) {
    weight += site.weight;
    rows += site.rows;
    sum.x += site.weight * (site.x - sites[0].x);
    sum.y += site.weight * site.y;
  }
  const double x = sites[0].x + sum.x / weight;
  const double y = sum.y / weight;

  Scatter scatter;
  Offset previous{before.x - x, before.y - y};
  double previousScale = before.scale();
  for (const Site& site : sites) {
    const Offset offset{site.x - x, site.y - y};
    const double scale = site.scale();
    scatter.squares.add(square(scale), offset, offset);
    scatter.neighbours.add(scale * previousScale, offset, previous);
    scatter.mass += site.rowWeight;
    scatter.tieSquares += site.tieSquares;
    scatter.tieMass += site.weight - site.rowWeight;
    if (site.tieSquares == 0) runs.copies += site.rows - 1;
    previous = offset;
    previousScale = scale;
  }
  runs.x[run] = x;
  runs.y[run] = y;
  runs.weight[run] = weight;
  runs.rowsBefore[run + 1] = runs.rowsBefore[run] + rows;
  runs.scatter[run] = scatter;
}

// Ten times the median distance between deciles, which neither gaps nor far-off rows can stretch.
double usualRange(const std::array<double, 11>& deciles) {
  std::array<double, 10> steps{};
  int count = 0;
  for (int k = 0; k < 10; ++k) {
    const double step = deciles[k + 1] - deciles[k];
    if (step == 0) continue;
    int place = count++;
    for (; place > 0 && steps[place - 1] > step; --place) steps[place] = steps[place - 1];
    steps[place] = step;
  }
  return count == 0 ? 1 : count * steps[(count - 1) / 2];
}

}  // namespace

Census takeCensus(const Observations& data) {
  Census census;
  double last = notANumber;
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (data.weight(i) == 0) continue;
    census.rows += data.count(i);
    census.weight += data.weight(i);
    census.sites += data.x[i] != last ? 1 : 0;
    last = data.x[i];
  }

  std::array<double, 11> deciles{};
  deciles.fill(last);
  int found = 0;
  double rows = 0;
  for (std::size_t i = 0; i < data.size() && found < 10; ++i) {
    if (data.weight(i) == 0) continue;
    rows += data.count(i);
    while (found < 10 && 10 * rows > found * census.rows) deciles[found++] = data.x[i];
  }
  census.median = deciles[5];
  census.range = usualRange(deciles);
  return census;
}

Runs mergeRuns(const Observations& data, const Census& census, double resolution) {
  const double mostRows = census.sites > resolution ? census.rows / resolution + 0.5 : 0;
  // Runs widen along the tails, or a long tail would be left as single rows.
  const auto widest = [&](double x) {
    return widestRun * std::max(census.range, std::abs(x - census.median)) / resolution;
  };

  Runs runs;
  runs.sites = census.sites;
  runs.range = census.range;
  runs.rowsBefore = Column(1, 0.0);
  reserve(runs, static_cast<std::size_t>(std::min(census.sites, 1.5 * resolution)));
  std::size_t size = 0;

  SiteReader reader(data, census.weight / census.rows);
  Buffer<Site> members(static_cast<std::size_t>(std::min(mostRows, census.sites)) + 1);
  Site next{};
  reader.read(next);
  Site before{next.x, next.y, 0, 0, 1, 0};
  for (double remaining = census.sites; remaining > 0;) {
    const double width = widest(next.x);
    // The ends of the data, and the far side of a gap, keep their own x.
    const bool alone = size == 0 || next.x - before.x > width;
    std::size_t count = 0;
    double rows = 0;
    do {
      members[count++] = next;
      rows += next.rows;
      --remaining;
    } while (reader.read(next) && !alone && remaining > 1 && rows + next.rows <= mostRows &&
             next.x - members[0].x <= width);

    if (size == runs.x.size()) reserve(runs, 2 * size);
    summarise({members.data(), count}, before, runs, size++);
    before = members[count - 1];
  }
  reserve(runs, size);
  return runs;
}

}  // namespace kernreg::adaptive
