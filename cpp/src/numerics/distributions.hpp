#pragma once

namespace kernreg {

// P(|T| > t) for Student's t with any positive degrees of freedom, whole or not. Infinity gives the normal.
double twoSidedTail(double t, double df);

}  // namespace kernreg
