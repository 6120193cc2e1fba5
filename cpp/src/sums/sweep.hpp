#pragma once

#include "sums/local_sums.hpp"

namespace kernreg {

// Receives a window's number, the points in it, and its sums.
using SumsVisitor = FunctionRef<void(std::size_t, Range, const LocalSums&)>;

// The local sums of each window, in order. Windows that lie close together share their work, so the
// cost is O(log n) a window when they are few, and O(1) when there is one at every row. The basis of
// the sums is near each window's centre, but need not be on it.
void forEachSums(const KernelSums& kernelSums, const Windows& windows, SumsVisitor visit);

}  // namespace kernreg
