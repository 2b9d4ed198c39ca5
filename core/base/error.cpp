// Defined here rather than inline, since each of the many throws would repeat them in the download.
#include "core/base/error.hpp"

namespace phylodpp {

Fault::Field::Field(const char* name, std::string_view text)
    : name(name), isNumber(false), text(text) {}

Fault::Field::Field(const char* name, double number) : name(name), isNumber(true), number(number) {}

Fault::Fault(const char* code, std::initializer_list<Field> fields) : code(code), fields(fields) {}
Fault::Fault(const Fault& other) = default;
Fault::~Fault() = default;

InputError::InputError(const Fault* fault, std::initializer_list<TextPart> parts)
    : std::runtime_error(joinParts(parts)),
      fault_(fault != nullptr ? *fault : Fault("bad-input")) {}
InputError::InputError(const InputError& other) = default;
InputError::~InputError() = default;

void reportBug(const char* brokenPromise) {
  throw std::logic_error(concat("It should hold that ", brokenPromise));
}

}  // namespace phylodpp
