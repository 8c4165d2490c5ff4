#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace kopi {

// One file, page or sheet of an input that has several. Zero and empty mean "does not apply".
struct Part {
  std::string file;        // The name inside a zip or folder.
  std::uint32_t page = 0;  // From 1.
  std::string sheet;

  friend bool operator==(const Part&, const Part&) = default;
};

// Where in the user's input a fault lies. Zero and empty mean "does not apply".
struct Place {
  std::uint64_t line = 0;
  std::uint64_t column = 0;
  std::string field;
  Part part;

  // Such as `2024.xlsx, sheet "March", row 3`; empty if nothing applies.
  std::string text() const;
};

// An option that would help, and its effect. Together they are a clause, such as `date_order=dmy`
// "reads the day first".
struct Advice {
  std::string option;  // Empty if there is no advice.
  std::string value;   // The likely one, or empty.
  std::string effect;
};

// How a front end writes an option with its value.
using Spelling = std::string (*)(const Advice&);

// What kopi has to say about an input. Programs go by the code. The message names no option, so it
// suits every front end.
struct Diagnostic {
  std::string code;
  std::string message;
  Advice advice;

  // The place, the message and, with a `spelling`, the advice.
  std::string words(const std::string& where, Spelling spelling = nullptr) const;
};

// Input that kopi refuses. what() is the place, then the cause: "line 3: 80 cells, expected 81".
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostic diagnostic, Place place = {});
  explicit InputError(std::string cause, Place place = {})
      : InputError(Diagnostic{"invalid_input", std::move(cause)}, std::move(place)) {}

  const Diagnostic& diagnostic() const { return diagnostic_; }
  const std::string& cause() const { return diagnostic_.message; }
  const Place& place() const { return place_; }
  std::string text(Spelling spelling) const { return diagnostic_.words(place_.text(), spelling); }

  // For a handler that knows the place better, and then throws the error on.
  void move_to(Place place) { *this = InputError(diagnostic_, std::move(place)); }

 private:
  Diagnostic diagnostic_;
  Place place_;
};

// Input that is refused only for its size. The cause names the limit.
class LimitError : public InputError {
 public:
  explicit LimitError(std::string cause, Place place = {}, std::string code = "over_limit")
      : InputError(Diagnostic{std::move(code), std::move(cause)}, std::move(place)) {}
};

}  // namespace kopi
