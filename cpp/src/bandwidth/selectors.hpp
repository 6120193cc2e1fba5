#pragma once

#include "bandwidth/problem.hpp"
#include "data/sorted_sample.hpp"
#include "inference/variances.hpp"

// The bandwidth selectors. docs/bandwidths.md defines each.
namespace kernreg {

// CV, GCV, AICc or the automatic bandwidth, as options.selector says. A family's fits come from `rawTree`.
// A pilot gives the serial correlation, and shortens the search. Either may be null.
Selection selectByResiduals(const BandwidthProblem& problem, const Tree* rawTree, const Pilot* pilot);

// Fan and Gijbels (1996, section 4.2).
Selection ruleOfThumb(const BandwidthProblem& problem);

// Ruppert, Sheather and Wand (1995).
Selection directPlugIn(const BandwidthProblem& problem);

// Hart and Yi (1998).
Selection oneSidedCv(const BandwidthProblem& problem);

// The mean of the bandwidths that `crossValidate` finds for random subsamples, rescaled to the whole.
Selection baggedCv(const BandwidthProblem& problem, const SortedSample& sample,
                   FunctionRef<double(Sample)> crossValidate);

// Minimises the mean squared error about the pilot of fits to the pilot plus resampled noise.
Selection bootstrapBandwidth(const BandwidthProblem& problem, const Pilot& pilot, const Variances& variances);

// Turns a profile of logMeanSquare into mean squares of y.
Selection inSquaredUnits(Selection selection, Response response);

// What a criterion of the form log(mean square) + about df/n cannot fall below with more freedom than this.
double boundOnLogMeanSquare(const Resolutions& rows, double df);

}  // namespace kernreg
