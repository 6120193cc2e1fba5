#pragma once

#include <cstdint>
#include <utility>

// JavaScript holds the core's objects by their addresses: Embind's classes would add 3 kB to every download.
namespace kernreg::bindings {

using Address = std::uintptr_t;

template <class Object, class... Args>
Address create(Args&&... args) {
  return reinterpret_cast<Address>(new Object(std::forward<Args>(args)...));
}

template <class Object>
Object& held(Address address) {
  return *reinterpret_cast<Object*>(address);  // NOLINT(performance-no-int-to-ptr)
}

template <class Object>
void destroy(Address address) {
  delete &held<Object>(address);
}

}  // namespace kernreg::bindings
