#pragma once

// Every constant of the adaptive estimator, stage by stage. Those without a derivation were set by
// simulation, and the error changes little for a quarter more or less. A "cost" is on the scale of
// −2 log likelihood, where AIC charges 2 a degree of freedom.
namespace kernreg::adaptive {

// ---- Weights

// Rows are graded by weight in steps of this ratio, or a larger one if there would be too many grades.
inline constexpr double weightGradeRatio = 3.7;
inline constexpr int maxWeightGrades = 12;
// Lighter rows than this share of the heaviest say nothing of the noise.
inline constexpr double widestWeightRatio = 1e60;
// So many distinct x of a large sample are enough to measure the grades.
inline constexpr unsigned sitesForWeightLaw = 65536;
// The power has a prior of ½, worth this sum of squares of log weight.
inline constexpr double weightLawPrior = 8;
// A grade is wild once it is this many times noisier than the heavier ones imply.
inline constexpr double wildVarianceRatio = 3;

// ---- Runs

// Rows are first merged into about this × n^0.35 runs. Bandwidths shrink only as n^0.1 to n^0.2, so that
// resolves any usual curve...
inline constexpr double runsFactor = 17.7;
inline constexpr double runsExponent = 0.35;
// ...and not at all when there are only so many distinct x.
inline constexpr double minRuns = 101.3;
// Runs are too coarse for a curve that spends more degrees of freedom than this on each.
inline constexpr double maxDfPerRun = 0.2;
// They are then made this many times finer,
inline constexpr double refinement = 4;
// up to the greater of this many runs and one per so many rows, which bounds time and memory.
inline constexpr double maxRuns = 16384;
inline constexpr double minRowsPerRun = 32;
// A run may be this many times the usual width, so that chance gaps in random x do not cut it short.
inline constexpr double widestRun = 1.53;

// Beyond the usual range of x, runs widen this many times faster than their distance from the median grows.
inline constexpr double tailWidening = 8;

// ---- Candidates

// The bandwidth over the window's half-width. It sets only what a span of 1 means.
inline constexpr double bandwidthPerReach = 0.55;
// The least bandwidth, over the distance to the nearest run: narrow enough to interpolate, and wide
// enough that a slope is always defined.
inline constexpr double minBandwidth = 0.42;
// The widest span, whose fit is the least-squares line. Each next span is √2 times narrower.
inline constexpr double widestSpan = 16;
inline constexpr double spanRatio = 0.7071067811865476;
// A level line is tried too, except on so few rows that it would hide any slope.
inline constexpr double minRowsForLevel = 10;
// A candidate is fitted this many bandwidths apart, and interpolated between.
inline constexpr double nodeSpacing = 0.53;
// ...and at least so many times to the range of x.
inline constexpr double minNodes = 5.9;
// The ridge on the coefficient of uᵏ, in rows. It is a prior: where a window holds few rows, or is much
// wider than the data, the quintic shrinks through a cubic to a line, which itself is never shrunk.
inline constexpr double ridge[] = {0, 0, 0.05, 0.5, 1, 5};
// A further ridge per row of the window, which keeps the kernel from ringing at sharp features,
inline constexpr double ridgePerRow[] = {0, 0, 0, 0.001, 0.02, 0.05};
// and another as far as the window is one-sided, since high powers extrapolate badly.
inline constexpr double oneSidedRidgePerRow[] = {0, 0, 0.001, 0.01, 0.1, 0.4};
// Ridges fade once the noise variance is below this share of the variance about a line, so that clean data
// are not bent. They keep enough to hold a window of few rows.
inline constexpr double stiffRatio = 0.02;
inline constexpr double minStiffness = 1e-6;
// Noisy runs lose weight as this power of their variance. In full it would bias the fit, since the variance
// is a rough one and often moves with y.
inline constexpr double precisionPower = 0.25;
// A logarithmic axis is tried too when one tail of x is this many times longer than the other.
inline constexpr double minSkew = 2;
// Its origin stays clear of the data by this share of the short tail.
inline constexpr double originClearance = 0.05;

// Or one that is logarithmic both ways, when both the 1% tails lie this many quartile deviations from the
// median. Normal x has 3.4, and Student's t₃ 5.9.
inline constexpr double minTailLength = 5.51;

// ---- Noise

// A fit's sum of squared weights is about this share of its leverage ℓ, so a residual keeps about
// (1 − ℓ)² (1 + this × ℓ) of the noise variance.
inline constexpr double squaredWeightsPerLeverage = 0.8;
// What a degree of freedom costs when deciding whether slow movement is curve or correlated noise. Below
// about 2.1 a narrow window explains any AR(1) noise; above about 4 plain seasons pass for noise.
inline constexpr double separatingCost = 3.4;
// The data say least about that question, so the prior on df counts this many times.
inline constexpr double separatingPrior = 2;
// Once the noise is taken to be correlated the pilot pays more, since what it fits of it is lost from ρ. The
// prior counts more as well, or the pilot would fall back to a line.
inline constexpr double correlatedPilotCost = 4.5;
inline constexpr double correlatedPilotPrior = 3;
// What serial correlation must gain to be believed: a one-sided test at about 1%.
inline constexpr double correlationCost = 5;
// With fewer distinct x than this, correlation cannot be told from curve.
inline constexpr double minSitesForCorrelation = 20;
// Nearer 1 than this, or in a long series than 1 − the next over n, noise is a random walk, about which no
// curve is defined.
inline constexpr double maxCorrelation = 0.97;
inline constexpr double minCorrelationTimes = 12;
// Residuals are less correlated than the noise, by about this times (1 + ρ) df / n. Only intervals allow
// for it: in choosing spans, the pilot's own misfit offsets it.
inline constexpr double correlationBias = 1.25;
// With tied x, the part of the noise that the ties share is taken to have at most this correlation.
inline constexpr double maxSharedCorrelation = 0.85;
// A periodogram peak is a cycle when noise would reach it with probability e to the minus this.
inline constexpr double cycleSignificance = 6;
// A fit follows a cycle of angular frequency ω when ωh is below this.
inline constexpr double cycleResolution = 1.8;
// A cycle is followed when its sum of squares repays this share of the variance that following it adds.
inline constexpr double cycleRepayment = 0.3;
// Variance comes from a fit a little rougher than the best, whose residuals hold little misfit.
inline constexpr double pilotCost = 2.2;
// Tied rows are copies, which say nothing of the noise, when this share of them repeat one y,
inline constexpr double copiedShare = 0.9;
// provided that there are enough distinct x to judge the noise from.
inline constexpr double minSitesForCopies = 10;
// The variance is smoothed over at most this many blocks of runs,
inline constexpr int varianceBlocks = 48;
// and a tenth of it is the overall variance, so that no stretch is ever taken for free of noise.
inline constexpr double overallVarianceShare = 0.1;
// A changing variance must gain this much on a constant one.
inline constexpr double varianceChangeCost = 1;
// A trend in it must have a squared t statistic above this,
inline constexpr double trendSignificance = 4;
// and is not followed beyond this logarithm either way, which only a far-off x would reach.
inline constexpr double maxLogTrend = 12;

// The least variance, over that of y: rounding is not noise to be modelled.
inline constexpr double minVarianceShare = 1e-16;

// ---- Blend

// Mallows' Cp charges 2 a degree of freedom. This is added, since its minimum strays far more harmfully
// towards narrow windows than towards wide ones.
inline constexpr double extraDfCost = 0.85;
// Beyond this many degrees of freedom the addition fades as 1/√df, as the straying does.
inline constexpr double manyDf = 8;
// A weak, heavy-tailed prior on log df. It steadies the choice where the data say little.
inline constexpr double usualDf = 6;
inline constexpr double dfPriorWidth = 0.5;
inline constexpr double dfPriorCost = 2.5;
// Straight lines are commoner than that prior allows.
inline constexpr double lineCredit = 1;
// A level line, which says that y does not depend on x, costs this.
inline constexpr double levelCost = 3.8;
// Candidates are compared in a Gaussian window of this sd, as a share of the rows, at a span of 1. It
// shrinks more slowly than the span, so that among many windows few are misled by chance.
inline constexpr double comparisonWidth = 0.38;
inline constexpr double comparisonExponent = 0.6;
// A candidate's share is exp(−this × its local cost); ½ would be a likelihood.
inline constexpr double sharpness = 0.6;
// The cost of straying from the overall span, per squared doubling.
inline constexpr double strayingCost = 0.85;
// Shares below this part of the greatest are dropped, which saves most of the fits.
inline constexpr double minShare = 0.02;

// ---- Outliers

// Huber's weights start at this many robust standard deviations.
inline constexpr double huberCorner = 1.7;
// They are used unasked only if they cut the variance by this over √n, which normal noise seldom does,
inline constexpr double minTailGain = 1;
// (n counting up to this, since a smaller gain does not repay a second fit),
inline constexpr double maxRowsForTailGain = 400;
// and leave the mean alone: the two tails must differ by at most this many standard errors,
inline constexpr double maxTailImbalance = 2.5;
// and the lighter must be at least this share of the heavier.
inline constexpr double minTailShare = 0.1;
// Fewer residuals than this say too little about their tails.
inline constexpr double minResidualsForTails = 30;
// So many distinct x of a large sample give the residuals' scale within 1%, and a first look at their tails.
inline constexpr unsigned sitesForScale = 16384;
// Cleveland's bisquare rejects rows beyond this many median absolute residuals.
inline constexpr double bisquareReach = 6;
// No residual below this share of sd(y) is an outlier: on clean data it is the curve's own misfit.
inline constexpr double minOutlier = 1e-3;

// ---- Curve and intervals

// The blend is computed at knots this many bandwidths apart, and at least so many to the range of x.
inline constexpr double knotSpacing = 0.41;
inline constexpr double minKnots = 23.7;
// On a logarithmic axis they are at most this share of the distance from its origin apart.
inline constexpr double logKnotSpacing = 0.29;
// A knot may leave the range of y by this share of it. Farther out it is the extrapolation of some heavy
// rows, and is drawn back towards the window's mean.
inline constexpr double maxOvershoot = 0.2;
// The bend from one side of a gap may reach this far.
inline constexpr double maxBridgeOvershoot = 0.25;
// Knots more bandwidths apart than this have a gap in the data between them.
inline constexpr double gapWidth = 3;
// Into a gap, a slope is carried for this many times the spread of the x that it was fitted to.
inline constexpr double slopeCarry = 2;
// But no farther than it takes to stray from the chord by this many times sd(y), or the chord's own rise: at
// a lone row the blend has judged only the value, and the slope may be wild.
inline constexpr double maxStraying = 1.5;
// At the best bandwidth, squared bias is a steady share of the variance. This allows for it, and for
// the spans' having been chosen from the same data.
inline constexpr double biasAllowance = 1.15;
// Where the candidates disagree the bias is greater: this multiple of their variance is added.
inline constexpr double disagreementAllowance = 2;
// A simultaneous band fails where the bias is greatest, as at a corner, and no allowance in proportion to the
// noise covers that. So it is built around the curve with its bandwidths times this (Hall 1992).
inline constexpr double simultaneousNarrowing = 0.4;
// That curve has so little bias that it needs only this much of the disagreement.
inline constexpr double narrowedDisagreementAllowance = 0.5;
// Narrowing would widen a derivative's band several times over, so it adds more of the disagreement instead.
inline constexpr double simultaneousDisagreementAllowance = 4;
// The bootstrap's variance at a point rests on the residuals of about this many df's worth of x.
inline constexpr double bootstrapWindow = 2;

}  // namespace kernreg::adaptive
