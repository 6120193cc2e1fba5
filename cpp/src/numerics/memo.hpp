#pragma once

#include <optional>
#include <utility>

namespace kernreg {

// The value that was made for the last key.
template <class Key, class Value>
class Memo {
 public:
  // Constructs the value from `args`, unless it is there for this key. The old one is freed first.
  template <class... Args>
  Value& get(const Key& key, Args&&... args) {
    if (value_ && key == key_) return *value_;
    key_ = key;
    return value_.emplace(std::forward<Args>(args)...);
  }

 private:
  Key key_{};
  std::optional<Value> value_;
};

}  // namespace kernreg
