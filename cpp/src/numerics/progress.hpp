#pragma once

namespace kernreg {

using ProgressListener = void (*)(double fraction);

// Hears from long calls on this thread what share of their work is done.
inline thread_local ProgressListener progressListener = nullptr;

inline void reportProgress(double fraction) {
  if (progressListener != nullptr) progressListener(fraction);
}

}  // namespace kernreg
