#pragma once

#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kernreg {

enum class ErrorCode { invalidData, invalidOption, tooLarge };

// The one exception that the library throws, std::bad_alloc aside.
class Error : public std::exception {
 public:
  Error(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}

  ErrorCode code() const noexcept { return code_; }
  const char* what() const noexcept override { return message_.c_str(); }

 private:
  ErrorCode code_;
  std::string message_;
};

// A piece of a message: text or a number. Whole numbers show in full, others to six significant digits.
struct MessagePart {
  MessagePart(const char* words) : text(words) {}
  MessagePart(std::string_view words) : text(words) {}
  MessagePart(const std::string& words) : text(words) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  MessagePart(Number value) : number(static_cast<double>(value)), isText(false) {}

  std::string_view text;
  double number = 0;
  bool isText = true;
};

// Joined out of line, which keeps each of the many call sites small.
std::string message(std::initializer_list<MessagePart> parts);

// fail(ErrorCode::invalidData, {"y[", row, "] is ", value})
[[noreturn]] void fail(ErrorCode code, std::initializer_list<MessagePart> parts);

}  // namespace kernreg
