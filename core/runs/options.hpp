// The one table of methods and options. It drives the checks and defaults here; the build turns it
// into the TypeScript types, the command line's options and help, and the page's controls.
#pragma once

#include <limits>
#include <span>
#include <variant>

#include "core/runs/settings.hpp"

namespace phylodpp {

enum class Method {
  spread,
  exact,
  chain,
  proportional,
  uniform,
  maxDet,
  maxPd,
  balanced,
  medoids,
  cover
};

struct MethodInfo {
  const char* name;
  const char* title;
  const char* help;
  // An optimiser proves something about its answer. The others draw, and depend on the seed.
  bool optimises = false;
};

// In the order of Method.
std::span<const MethodInfo> methodTable();
std::string_view nameOf(Method method);
bool optimises(Method method);

// One bit for each Method.
using MethodSet = std::uint32_t;

// A member of Settings. Its type says how the option is written.
using Member = std::variant<double Settings::*, std::optional<double> Settings::*, bool Settings::*,
                            std::string Settings::*, std::vector<std::string> Settings::*,
                            std::optional<TipChoice> Settings::*,
                            std::vector<Condition> Settings::*, std::vector<CladeName> Settings::*,
                            std::vector<GroupRule> Settings::*, std::optional<Shares> Settings::*>;

struct Range {
  double least = 0;
  double most = std::numeric_limits<double>::max();
  bool whole = false;
};

struct Option {
  // As in JS. The command line's flag is the same with hyphens.
  const char* name;
  Member member;
  const char* section;
  // For a control in the page, and for messages.
  const char* title;
  const char* noun;
  // What to write after the flag. "column" and "date" also tell the page which control to use.
  const char* takes;
  const char* help;
  MethodSet methods = ~MethodSet{0};
  Range range = {};
  std::optional<double> usual = std::nullopt;
  // The allowed words, separated by spaces. The methods are listed in methodTable().
  const char* choices = "";
  // An option without which this one means nothing.
  const char* needs = "";
};

std::span<const Option> optionTable();
const Option& optionCalled(std::string_view name);

// The option's value, or else its usual one.
double valueOf(const Settings& settings, std::string_view name);

// Refuses a value that is out of range, and an option that lacks the one it needs.
void checkValues(const Settings& settings);

// Refuses every option that `method` cannot honour. None is ever ignored.
void checkMethodTakes(Method method, const Settings& settings);
void checkMethodTakes(Method method, const Option& option);

// The method that was named, or else the one that the other options call for.
Method methodFor(const Settings& settings, bool hasLimits);

}  // namespace phylodpp
