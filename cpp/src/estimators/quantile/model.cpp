#include "estimators/quantile/model.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/adaptive/constants.hpp"
#include "estimators/quantile/constants.hpp"
#include "numerics/moments.hpp"

namespace kernreg::quantile_regression {
namespace {

class Candidates {
 public:
  Candidates(const Binned& data, double level, const Spread& spread)
      : data_(data),
        spread_(spread),
        loss_(checkLossOf(data, level, spread)),
        identity_(Frame::identity(data.size())) {}

  // From the widest span down, until narrower ones are hopeless.
  void addFamily(Family family) {
    const adaptive::Bins& bins = data_.design.bins;
    const double maxDf = bins.areMerged() ? bins.size() / 2.0 : bins.size() - 1e-3;
    double best = infinity;
    Values start = spread_.centre;
    for (double span = adaptive::maxSpan; 4 * span * bins.size() > 1;
         span = std::min(span / spanRatio, secondSpan)) {
      const adaptive::Candidate& candidate = add(family, span, start);
      start = candidate.fit;
      const double score = sumOf(scoresOf(candidate, spread_));
      best = std::min(best, score);
      // Short of the pilot's own detail, a fit may only be too stiff to show what it can do.
      const bool isDetailed = candidate.df >= data_.pilot.model.average.df;
      const bool isHopeless = isDetailed && score > best + hopelessExcess;
      if (candidate.df > maxDf || (isHopeless && (family.followsPilot || !missesBurst(candidate.fit)))) break;
    }
  }

  void addConstant() { add({0, 0, false}, 4 * adaptive::maxSpan, spread_.centre); }

  adaptive::ModelAverage average(const Spread& spread) const {
    return adaptive::averageCandidates(data_.design, candidates_,
                                       [&](const adaptive::Candidate& one) { return scoresOf(one, spread); });
  }

  Component take(const adaptive::Component& chosen) {
    adaptive::Candidate& candidate = candidates_[chosen.candidate];
    Column weights(data_.size());
    for (int bin = 0; bin < data_.size(); ++bin) weights[bin] = chosen.weightAt(data_.design.bins.rank(bin));
    return {details_[chosen.candidate].family, std::move(candidate.bandwidths), std::move(weights),
            std::move(candidate.fit)};
  }

 private:
  struct Details {
    Family family;
    // At each bin.
    Column losses;
  };

  const adaptive::Candidate& add(Family family, double span, Values start) {
    const adaptive::Axis& axis = data_.design.axes[family.axis];
    Column bandwidths = adaptive::bandwidthsFor(data_.design.bins, axis, span, 1);
    for (double& bandwidth : bandwidths) bandwidth *= adaptive::bandwidthRatio(1);
    const Frame& frame = family.followsPilot ? data_.frame : identity_;
    auto [fit, leverage] =
        fitQuantiles(loss_, frame, data_.along(family.axis, bandwidths, family.degree), start);
    double df = sumOf(leverage);
    if (family.followsPilot) df = std::max(df, data_.pilot.model.average.df);
    // The average compares candidates by span, so one that follows the pilot has that of its detail.
    if (family.followsPilot) span = std::min(span, 1 / std::max(df - 2, 1 / adaptive::maxSpan));
    Column losses(data_.size());
    for (int bin = 0; bin < data_.size(); ++bin)
      losses[bin] = data_.distributions.checkLoss(bin, fit[bin], loss_.level());
    details_.push_back({family, std::move(losses)});
    return candidates_.emplace_back(
        adaptive::Candidate{family.axis, span, family.followsPilot ? 1 : family.degree, std::move(bandwidths),
                            std::move(fit), std::move(leverage), df});
  }

  // Whether some run of bins has far too many rows on one side of a fit. A short burst may move a quantile a
  // long way, and yet do nothing for the score until the windows are narrow enough.
  bool missesBurst(Values fit) const {
    const double level = loss_.level();
    // Running sums of the excess of rows above the fit, and of its variance.
    Buffer<Double2> sums(data_.size() + 1, Double2{});
    for (int bin = 0; bin < data_.size(); ++bin) {
      const double variance =
          level * (1 - level) * data_.distributions.squaredWeight(bin) * data_.designEffect();
      sums[bin + 1] = sums[bin] + Double2{loss_.at(bin, fit[bin]).score, variance};
    }
    for (int length = 1; length < data_.size(); length *= 2) {
      for (int first = 0; first + length <= data_.size(); ++first) {
        const Double2 run = sums[first + length] - sums[first];
        // The 1 allows for the skewness of small counts.
        if (square(run[0]) > square(burstScore) * (run[1] + 1)) return true;
      }
    }
    return false;
  }

  // Each bin's part of Mallows' Cp. Twice the check loss over the spread is on the scale at which a degree of
  // freedom is worth what it is in least squares.
  Column scoresOf(const adaptive::Candidate& candidate, const Spread& spread) const {
    const adaptive::Bins& bins = data_.design.bins;
    const adaptive::Noise& noise = data_.pilot.model.noise;
    const double ofTies = std::max(1.0, noise.designEffect / noise.inflation);
    const double perLoss = 2 * std::min(ofTies, sharedSignal) * data_.effectiveRows / bins.rows();
    const double centrality = 4 * loss_.level() * (1 - loss_.level());
    const auto& [family, losses] = details_[&candidate - candidates_.data()];

    Column scores(data_.size());
    for (int bin = 0; bin < data_.size(); ++bin) {
      const double leverage = candidate.leverage[bin];
      // A fit that rests on few rows cannot reach an outer level, and hugs them at little loss.
      double spent = leverage * (1 + leverage * ofTies / (bins.rowsIn(bin) * centrality));
      // The pilot's scale counts for one degree of freedom. It has seen little of an outer level's own noise.
      const double ofPilot = data_.frame.leverage[bin] + bins.rowsIn(bin) / bins.rows();
      if (family.followsPilot) spent += centrality * std::max(0.0, ofPilot - leverage);
      // What a fit gains by reaching out to a wild row, it would lose again if that row were left out.
      const double departure = std::abs(candidate.fit[bin] - spread_.centre[bin]) / spread_.mean[bin];
      const double chase = 2 * leverage * std::max(0.0, departure - credibleDeparture) * ofTies;
      scores[bin] = perLoss * (losses[bin] / spread.mean[bin] + chase) + dfPenalty * spent;
    }
    return scores;
  }

  const Binned& data_;
  const Spread& spread_;
  CheckLoss loss_;
  const Frame identity_;
  adaptive::Candidates candidates_;
  std::vector<Details> details_;
};

Model fitBandwidth(const Binned& data, double level, const Spread& aboutPilot, double bandwidth) {
  Column bandwidths(data.size(), data.design.bins.scale * bandwidth);
  Column fit = fitQuantiles(checkLossOf(data, level, aboutPilot), Frame::identity(data.size()),
                            data.along(0, bandwidths, 1), aboutPilot.centre)
                   .values;
  Model model{level, spreadAbout(data, level, fit), {}, /*hasGivenBandwidth=*/true};
  model.components.push_back(
      {{0, 1, false}, std::move(bandwidths), Column(data.size(), 1.0), std::move(fit)});
  return model;
}

Model fitAverage(const Binned& data, double level, const Spread& aboutPilot) {
  Candidates candidates(data, level, aboutPilot);
  candidates.addConstant();
  for (int axis = 0; axis <= data.evenAxis(); ++axis) candidates.addFamily({axis, 1, false});
  candidates.addFamily({data.evenAxis(), 0, true});

  // Where the pilot has the wrong shape it overstates the spread, so the weights are found a second time.
  Model model{level, spreadAbout(data, level, candidates.average(aboutPilot).fit), {}};
  for (const adaptive::Component& chosen : candidates.average(model.spread).components)
    model.components.push_back(candidates.take(chosen));
  return model;
}

}  // namespace

Model fitModel(const Binned& data, double level, std::optional<double> bandwidth) {
  const Spread aboutPilot = spreadAbout(data, level, data.frame.offset);
  return bandwidth ? fitBandwidth(data, level, aboutPilot, *bandwidth) : fitAverage(data, level, aboutPilot);
}

}  // namespace kernreg::quantile_regression
