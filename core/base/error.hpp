#pragma once

#include <initializer_list>
#include <stdexcept>
#include <vector>

#include "core/base/text.hpp"

namespace phylodpp {

// What went wrong, for programs: a code such as "unknown-column", and the values that it concerns.
struct Fault {
  struct Field {
    Field(const char* name, std::string_view text);
    Field(const char* name, double number);
    Field(const char* name, std::integral auto number) : Field(name, static_cast<double>(number)) {}

    const char* name;
    bool isNumber;
    double number = 0;
    std::string text;
  };

  explicit Fault(const char* code, std::initializer_list<Field> fields = {});
  Fault(const Fault& other);
  ~Fault();

  const char* code;
  std::vector<Field> fields;
};

// A fault in what the user gave us. The message is shown as it is, so it names cause and place.
class InputError : public std::runtime_error {
 public:
  template <typename... Parts>
  InputError(const Fault& fault, const Parts&... parts)
      : InputError(&fault, {TextPart(parts)...}) {}

  // For a fault that no program would want to tell from others. Its code is "bad-input".
  template <typename... Parts>
  explicit InputError(std::string_view first, const Parts&... rest)
      : InputError(nullptr, {TextPart(first), TextPart(rest)...}) {}

  InputError(const InputError& other);
  ~InputError() override;

  const Fault& fault() const { return fault_; }

 private:
  InputError(const Fault* fault, std::initializer_list<TextPart> parts);

  Fault fault_;
};

[[noreturn]] void reportBug(const char* brokenPromise);

// A cheap check that stays in release builds. If it fails, the user is told of a bug.
inline void ensure(bool holds, const char* promise) {
  if (!holds) reportBug(promise);
}

}  // namespace phylodpp
