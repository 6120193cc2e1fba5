#pragma once

#include "kernreg/support/buffer.hpp"

namespace kernreg {

// A Buffer that grows at its end. It adds far less to the download than a std::vector of each type does.
template <class T>
class List {
 public:
  void add(T value) {
    if (size_ == store_.size()) grow();
    store_[size_++] = value;
  }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T* data() const { return store_.data(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  const T& operator[](std::size_t i) const { return store_[i]; }
  const T& back() const { return store_[size_ - 1]; }

 private:
  [[gnu::noinline]] void grow() { store_.resize(2 * size_ + 16); }

  Buffer<T> store_;
  std::size_t size_ = 0;
};

}  // namespace kernreg
