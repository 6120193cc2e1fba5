#pragma once

namespace kernreg::adaptive {

// A weighted least-squares line, by West's update of the sums of squares about the means.
struct Regression {
  double weight = 0;
  double meanX = 0;
  double meanY = 0;
  double xx = 0;
  double xy = 0;
  double yy = 0;

  void add(double x, double y, double w) {
    const double dx = x - meanX;
    const double dy = y - meanY;
    const double share = w / (weight + w);
    xx += weight * share * dx * dx;
    xy += weight * share * dx * dy;
    yy += weight * share * dy * dy;
    meanX += share * dx;
    meanY += share * dy;
    weight += w;
  }

  double slope() const { return xx > 0 ? xy / xx : 0; }
  double unexplained() const { return yy - slope() * xy; }
};

}  // namespace kernreg::adaptive
