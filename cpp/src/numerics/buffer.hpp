#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace kernreg {

// An owned array of fixed capacity. Unlike std::vector it does not clear memory that is about to be
// written, and is never copied by accident.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : data_(allocate(size)), size_(size) {}
  Buffer(std::size_t size, const T& value) : Buffer(size) { std::fill_n(data(), size, value); }
  explicit Buffer(std::span<const T> values) : Buffer(values.size()) { std::ranges::copy(values, data()); }

  ~Buffer() { ::operator delete(data_, alignment); }
  Buffer(Buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    ::operator delete(std::exchange(data_, std::exchange(other.data_, nullptr)), alignment);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  Buffer copy() const { return Buffer(std::span<const T>(*this)); }
  void truncate(std::size_t size) { size_ = size; }
  // Moves to new memory, with as many values as fit.
  void resize(std::size_t size) {
    Buffer resized(size);
    std::copy_n(data(), std::min(size, size_), resized.data());
    *this = std::move(resized);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data(); }
  const T* begin() const { return data(); }
  T* end() { return data() + size_; }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t i) { return data_[i]; }
  const T& operator[](std::size_t i) const { return data_[i]; }
  const T& front() const { return data_[0]; }
  const T& back() const { return data_[size_ - 1]; }

 private:
  static constexpr std::align_val_t alignment{std::max<std::size_t>(alignof(T), 8)};

  static T* allocate(std::size_t size) {
    if (size > SIZE_MAX / sizeof(T)) throw std::bad_alloc();
    T* values = static_cast<T*>(::operator new(size * sizeof(T), alignment));
    std::uninitialized_default_construct_n(values, size);
    return values;
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
};

using Column = Buffer<double>;
using Values = std::span<const double>;

}  // namespace kernreg
