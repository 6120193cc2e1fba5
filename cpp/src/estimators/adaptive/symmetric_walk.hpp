#pragma once

#include <cstddef>
#include <vector>

namespace kernreg::adaptive {

// Chooses indices from 0 to `last` by walking from both ends to the middle, so that reversing x reverses the
// choice. `next(from, limit)` gives the index after `from` on the way to `limit`, and no farther.
template <class Next>
std::vector<int> symmetricWalk(int last, Next next) {
  std::vector<int> indices{0};
  while (indices.back() < last / 2) indices.push_back(next(indices.back(), last / 2));
  std::vector<int> fromEnd{last};
  while (fromEnd.back() > last - last / 2) fromEnd.push_back(next(fromEnd.back(), last - last / 2));
  if (fromEnd.back() == indices.back()) fromEnd.pop_back();
  for (; !fromEnd.empty(); fromEnd.pop_back()) indices.push_back(fromEnd.back());
  return indices;
}

}  // namespace kernreg::adaptive
