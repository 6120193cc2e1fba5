#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace kernreg {

// Carries a tracker's state to bytes or back, so that it outlives an aborted worker. Each class lists its
// members once, for both directions. The bytes mean something only to the build that wrote them.
class Archive {
 public:
  // For writing.
  Archive() = default;
  explicit Archive(std::span<const std::byte> written) : unread_(written), isReading_(true) {}

  template <class... Members>
  void operator()(Members&... members) {
    (transfer(members), ...);
  }

  std::span<const std::byte> written() const { return written_; }

 private:
  template <class T>
  void transfer(T& member) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      transferBytes(&member, sizeof member);
    } else {
      member.transfer(*this);
    }
  }

  template <class T>
  void transfer(std::vector<T>& items) {
    std::size_t size = items.size();
    transfer(size);
    items.resize(size);
    for (T& item : items) transfer(item);
  }

  void transferBytes(void* place, std::size_t size) {
    if (isReading_) {
      std::memcpy(place, unread_.data(), size);
      unread_ = unread_.subspan(size);
    } else {
      const auto* bytes = static_cast<const std::byte*>(place);
      written_.insert(written_.end(), bytes, bytes + size);
    }
  }

  std::vector<std::byte> written_;
  std::span<const std::byte> unread_;
  bool isReading_ = false;
};

}  // namespace kernreg
