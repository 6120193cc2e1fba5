#pragma once

#include "data/sample.hpp"
#include "data/shared_noise.hpp"
#include "numerics/simd.hpp"

namespace kernreg {

// The usable rows in order of x. A design *point* is a distinct x, with all its rows.
struct SortedSample : SampleFacts {
  explicit SortedSample(Sample sample);

  // By point. Point p holds rows firstRow[p] to firstRow[p + 1] − 1.
  Column x;
  Indices firstRow;

  // By row, ties in input order. y is standardised, and w is empty if there are no weights.
  Column y;
  Column w;
  Indices inputRow;
  // Empty unless each row stands for several: how many, and their Σ w (y − ȳ)².
  Column counts;
  Column scatter;
  // Each row's cluster, numbered from 0. Empty if there are none.
  Indices clusters;
  // Each row's label for `effects`, numbered from 0, and the caller's value for each number.
  Indices labels;
  Column labelValues;
  // If something fitted has been taken out of y: the noise's variance over the one that is left to see.
  double varianceFactor = 1;

  // Nothing unless these rows are a piece of a larger sample.
  std::optional<SharedNoise> sharedNoise;

  // The rows of the points from `begin` to before `end`, or nothing if none has weight. `yExtent` and the
  // response's scale stay those of all the rows.
  std::optional<SortedSample> slice(std::size_t begin, std::size_t end) const;

  // The same rows at other x, which never decrease. Points that then coincide become one. The i-th x is that
  // of point i, or of point order[i].
  SortedSample movedTo(Column pointX, std::span<const std::uint32_t> order = {}) const;

  // The same rows with other y, standardised as these are. `yExtent` stays that of the caller's y.
  SortedSample withResponse(Column rowY) const;

  void standFor(Column rowCounts, Column rowScatter);

  std::size_t points() const { return x.size(); }
  double weight(std::size_t row) const { return w.empty() ? 1 : w[row]; }
  // How many times each row counts: empty if once.
  Values frequencies() const { return weightType == WeightType::frequency ? Values(w) : Values(counts); }
  // The number of observations: rows, or the sum of their frequencies.
  double count() const { return countBefore(points()); }
  double rowsPerPoint() const { return count() / static_cast<double>(points()); }
  double countBefore(std::size_t point) const {
    return frequencyBefore_.empty() ? firstRow[point] : frequencyBefore_[point];
  }

  Column xByRow() const;
  // Each row's weight times an amount at its point. `rowFactors`, if given, multiply the weights.
  Column timesRowWeights(Values perWeight, Values rowFactors = {}) const;

  // (Σw, Σwy) at each point. `rowFactors`, if given, multiply the weights.
  Buffer<Mass> masses(Values rowFactors = {}) const;

 private:
  void standForTrials(Column trials);
  explicit SortedSample(const SampleFacts& facts) : SampleFacts(facts) {}
  void sumFrequencies();

  Column frequencyBefore_;
};

// Whether y is 0s and 1s, and more than a pair of them.
bool isBinary(const SortedSample& sample);

}  // namespace kernreg
