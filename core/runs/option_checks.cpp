// The checks and defaults that follow from the table in options.cpp.
#include <algorithm>

#include "core/base/names.hpp"
#include "core/base/numbers.hpp"
#include "core/runs/options.hpp"

namespace phylodpp {
namespace {

std::optional<double> numberIn(const Settings& settings, const Option& option) {
  if (const auto* member = std::get_if<double Settings::*>(&option.member))
    return settings.**member;
  const auto* member = std::get_if<std::optional<double> Settings::*>(&option.member);
  return member != nullptr ? settings.**member : std::nullopt;
}

// A number that has its usual value asks for nothing.
bool isUsed(const Settings& settings, const Option& option) {
  if (option.usual && numberIn(settings, option) == option.usual) return false;
  const auto isSet = [&](auto member) {
    const auto& value = settings.*member;
    if constexpr (requires { value.empty(); }) {
      return !value.empty();
    } else {
      return static_cast<bool>(value);
    }
  };
  return std::visit(isSet, option.member);
}

std::string capitalised(std::string words) {
  if (words != "k") words[0] = static_cast<char>(std::toupper(words[0]));
  return words;
}

void checkRange(const Option& option, double value) {
  const auto [least, most, whole] = option.range;
  if (value >= least && value <= most && (!whole || value == std::floor(value))) return;
  const Fault fault("bad-option", {{"option", option.name}, {"value", value}});
  const std::string_view noun = option.noun;
  const std::string subject = noun == "k"             ? "k"
                              : noun.starts_with("a") ? concat("The", noun.substr(noun.find(' ')))
                                                      : concat("The number of ", option.name);
  if (whole && value > most)
    throw InputError(fault, subject, " can be at most ", static_cast<std::int64_t>(most), ", not ",
                     value, ".");
  const std::string wanted = whole ? concat("a whole number of at least ", least)
                             : most < Range().most
                                 ? concat("from ", least, " to ", most, ", such as 0.9")
                                 : concat(least, " or more");
  throw InputError(fault, subject, " must be ", wanted, ", not ", value, ".");
}

bool holds(MethodSet methods, std::size_t method) { return ((methods >> method) & 1U) != 0; }

}  // namespace

std::string_view nameOf(Method method) {
  return methodTable()[static_cast<std::size_t>(method)].name;
}

bool optimises(Method method) { return methodTable()[static_cast<std::size_t>(method)].optimises; }

const Option& optionCalled(std::string_view name) {
  const auto found = std::ranges::find(optionTable(), name, &Option::name);
  ensure(found != optionTable().end(), "every option is in the table");
  return *found;
}

double valueOf(const Settings& settings, std::string_view name) {
  const Option& option = optionCalled(name);
  return numberIn(settings, option).value_or(option.usual.value_or(0));
}

void checkValues(const Settings& settings) {
  for (const Option& option : optionTable()) {
    if (const std::optional<double> number = numberIn(settings, option))
      checkRange(option, *number);
    if (*option.needs == '\0' || !isUsed(settings, option)) continue;
    const Option& needed = optionCalled(option.needs);
    if (isUsed(settings, needed)) continue;
    throw InputError(Fault("option-needs", {{"option", option.name}, {"needs", needed.name}}),
                     capitalised(option.noun), " needs ", needed.noun, ".");
  }
}

void checkMethodTakes(Method method, const Option& option) {
  if (holds(option.methods, static_cast<std::size_t>(method))) return;
  const Fault fault("method-cannot-use", {{"method", nameOf(method)}, {"option", option.name}});
  if (method == Method::cover && std::string_view(option.section) == "size")
    throw InputError(fault, "The method cover finds its own k. Leave k out, or choose medoids.");
  std::string takers;
  for (std::size_t each = 0; each < methodTable().size(); ++each) {
    if (holds(option.methods, each))
      takers += concat(takers.empty() ? "" : ", ", methodTable()[each].name);
  }
  if (const std::size_t last = takers.rfind(','); last != std::string::npos)
    takers.replace(last, 1, " or");
  const bool isLimit = std::string_view(option.section) == "groups";
  throw InputError(fault, "The method ", nameOf(method), " cannot use ",
                   isLimit ? "limits per group" : option.noun, ". Choose ", takers, ".");
}

void checkMethodTakes(Method method, const Settings& settings) {
  for (const Option& option : optionTable()) {
    if (isUsed(settings, option)) checkMethodTakes(method, option);
  }
}

Method methodFor(const Settings& settings, bool hasLimits) {
  using enum Method;
  if (!settings.method.empty()) {
    std::vector<std::string_view> names;
    for (const MethodInfo& method : methodTable()) names.emplace_back(method.name);
    return enumNamed<Method>(names, settings.method, "method");
  }
  if (settings.balance) return balanced;
  if (settings.identity) return cover;
  // Beside a weight, the risks may be there only to give the EDGE scores to weigh by.
  if (settings.budget || (!settings.risk.empty() && settings.weight.empty())) return maxPd;
  if (settings.kernel == "auto" && !settings.strength && !settings.steps) return spread;
  return valueOf(settings, "strength") != 1 || settings.steps || hasLimits ? chain : exact;
}

}  // namespace phylodpp
