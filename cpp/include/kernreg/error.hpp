#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <string>
#include <utility>

namespace kernreg {

enum class ErrorCode {
  invalidData,
  tooFewRows,  // Nothing is wrong with the rows, but the job needs more of them.
  invalidOption,
  tooSparse,  // Nothing is wrong with the option, but the rows lie too far apart for it.
  tooLarge,
};

// The one exception that the library throws, std::bad_alloc aside.
struct Error : std::exception {
  Error(ErrorCode cause, std::string text) : code(cause), message(std::move(text)) {}

  const char* what() const noexcept override { return message.c_str(); }

  ErrorCode code;
  std::string message;
  // The option at fault, by its name in the manual.
  std::optional<std::string> option;
  // The row at fault, counted from 0 in the caller's data.
  std::optional<std::size_t> row;
  // The number of the group whose curve failed.
  std::optional<std::size_t> group;
};

}  // namespace kernreg
