#pragma once

// The tuned constants of quantile curves. The *information* of n rows about level p is n p (1 − p).
namespace kernreg::quantile_regression {

// ---- Atoms

// A value is an atom if so many observations have it, and this share of them all.
inline constexpr double minAtomRows = 3;
inline constexpr double minAtomShare = 0.001;
// Steps between atoms are rounded off over so many standard errors each way.
inline constexpr double stepRounding = 2;

// ---- Pilot

// The pilot sees y clipped to so many interdecile ranges beyond the deciles of its neighbours,
inline constexpr double fenceWidth = 2;
// of which there are at least so many.
inline constexpr double fenceRows = 40;
// Its scale is smoothed by local lines with this bandwidth, as a share of the range of x.
inline constexpr double scaleSpan = 0.045;

// ---- Bins

// n distinct x are merged into about this × ⁴√n bins,
inline constexpr double binsFactor = 17.9;
// with at least so many to each degree of freedom of the pilot, or to a given bandwidth.
inline constexpr double binsPerDf = 4.1;
inline constexpr double binsPerBandwidth = 4;
// At probability p, a bin's distribution is kept to this times √(p (1 − p)).
inline constexpr double probabilityResolution = 0.02;

// ---- Local fits

// Curves are fitted this many bandwidths apart, and interpolated between,
inline constexpr double knotSpacing = 0.71;
// or this many for a given bandwidth, whose curve has no others to be averaged with,
inline constexpr double fineKnotSpacing = 0.29;
// and local lines at least so many times to the range of x.
inline constexpr double minKnots = 3.9;
// A fit has converged when it is within this many standard errors of the solution.
inline constexpr double tolerance = 0.02;
// The check loss is rounded off over this many logits, divided by the cube root of the information.
inline constexpr double lossRounding = 2.3;
inline constexpr double maxLossRounding = 0.6;
// That biases a level near a sharp edge of y, so the final fits, which are few, take this share of it.
inline constexpr double finalRounding = 0.4;
// The quantile's slope in the logit of its level is measured over this many logits each way,
inline constexpr double logitStep = 1.2;
// in windows whose information is this times the cube root of the whole.
inline constexpr double spreadInformation = 6;

// ---- Model average

// Each candidate's span is this many times less than the last. Those over about half the range give much the
// same fit, so after the widest they start here.
inline constexpr double spanRatio = 1.9;
inline constexpr double secondSpan = 0.61;
// A family ends once its score is this much above its best.
inline constexpr double hopelessExcess = 25;
// It goes on while some stretch of x misses its level by so many standard errors.
inline constexpr double burstScore = 3.3;
// For a degree of freedom. Cp's 2 strays more harmfully towards narrow windows than towards wide ones.
inline constexpr double dfPenalty = 3;
// A fit that strays from the rough quantile by over so many spreads may be chasing a wild row.
inline constexpr double credibleDeparture = 4;
// The noise that tied rows share moves the quantiles at their x, so the choice of smoothness takes it for
// noise only beyond this design effect.
inline constexpr double sharedSignal = 2.5;

// ---- Intervals

// The choice of weights from the same data multiplies the variance by this.
inline constexpr double selectionAllowance = 1.2;
// Where the candidates disagree the bias is greater: this multiple of their variance is added to its square.
inline constexpr double disagreementAllowance = 1.3;
// A simultaneous band fails where the bias is greatest, so it multiplies the squared bias by this.
inline constexpr double simultaneousAllowance = 4;
// A tail may thin out beyond the rows: for each logit of error, the outer limit reaches this much further.
inline constexpr double tailAllowance = 0.5;

}  // namespace kernreg::quantile_regression
