#include "core/conservation/risks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/error.hpp"

namespace phylodpp {
namespace {

// EDGE2's median chance of extinction within 50 years. Each milder category has half the next
// one's.
constexpr double criticalChance = 0.97;
constexpr double leastConcernChance = criticalChance / 16;
constexpr double extinct = -1;
constexpr double unknown = NAN;

struct Category {
  // In capitals, without spaces or punctuation.
  std::string_view code;
  std::string_view name;
  double chance;
};

constexpr auto categories = std::to_array<Category>({
    {"LC", "LEASTCONCERN", leastConcernChance},
    {"LRLC", "LOWERRISKLEASTCONCERN", leastConcernChance},
    {"NT", "NEARTHREATENED", criticalChance / 8},
    {"LRNT", "LOWERRISKNEARTHREATENED", criticalChance / 8},
    {"LRCD", "LOWERRISKCONSERVATIONDEPENDENT", criticalChance / 8},
    {"VU", "VULNERABLE", criticalChance / 4},
    {"EN", "ENDANGERED", criticalChance / 2},
    {"CR", "CRITICALLYENDANGERED", criticalChance},
    {"CRPE", "CRPEW", criticalChance},
    {"EW", "EXTINCTINTHEWILD", criticalChance},
    {"EX", "EXTINCT", extinct},
    {"EP", "EXTINCTINPREHISTORY", extinct},
    {"DD", "DATADEFICIENT", unknown},
    {"NE", "NOTEVALUATED", unknown},
});

std::optional<double> chanceOfCategory(std::string_view text) {
  std::string letters;
  for (const unsigned char letter : text) {
    if (std::isalnum(letter) != 0) letters += static_cast<char>(std::toupper(letter));
  }
  for (const Category& category : categories) {
    if (letters == category.code || letters == category.name) return category.chance;
  }
  return std::nullopt;
}

}  // namespace

Risks readRisks(const Tree& tree, const Column& column) {
  std::vector<std::optional<double>> ofClass(column.classCount());
  bool hasCategories = false;
  bool hasNumbers = false;
  for (std::int32_t index = 0; index < column.classCount(); ++index)
    ofClass[index] = chanceOfCategory(column.className(index));

  Risks risks;
  double sum = 0;
  TipIndex assessed = 0;
  for (TipIndex tip = 0; tip < tree.tipCount(); ++tip) {
    std::optional<double> chance = column.isMissing(tip) ? unknown : ofClass[column.classOf(tip)];
    hasCategories = hasCategories || chance > 0;
    if (!chance) {
      const std::string_view text = column.text(tip);
      const double number = column.type() == ColumnType::number ? column.numbers()[tip] : NAN;
      chance = text.ends_with('%') ? number / 100 : number;
      hasNumbers = true;
      if (!(chance >= 0 && chance <= 1)) {
        throw InputError(Fault("bad-risk", {{"tip", tree.tipName(tip)}, {"column", column.name()}}),
                         "The risk of ", inQuotes(tree.tipName(tip)), " is ", inQuotes(text),
                         ". Give IUCN categories such as EN, or probabilities from 0 to 1.");
      }
    }
    risks.chances.push_back(*chance == extinct ? 1 : *chance);
    risks.isLiving.push_back(*chance != extinct);
    risks.isAssumed.push_back(std::isnan(*chance));
    if (*chance >= 0) {
      sum += *chance;
      ++assessed;
    }
  }
  if (assessed == 0) {
    throw InputError(Fault("bad-risk", {{"column", column.name()}}), "No living tip has a risk in ",
                     inQuotes(column.name()), ".");
  }
  risks.assumedChance = sum / assessed;
  std::ranges::replace_if(
      risks.chances, [](double chance) { return std::isnan(chance); }, risks.assumedChance);
  const std::string medians =
      concat("EDGE2's medians for the IUCN categories in ", inQuotes(column.name()), " (LC ",
             leastConcernChance, ", NT ", criticalChance / 8, ", VU ", criticalChance / 4, ", EN ",
             criticalChance / 2, ", CR and EW ", criticalChance, ")");
  const std::string numbers = concat("the probabilities in ", inQuotes(column.name()));
  risks.source = !hasNumbers     ? medians
                 : hasCategories ? concat(numbers, ", or else ", medians)
                                 : numbers;
  return risks;
}

double edgeScore(double fairProportion, double chance) {
  const double doublings = std::clamp(std::log2(chance / leastConcernChance), 0.0, 4.0);
  return std::log1p(fairProportion) + doublings * std::log(2.0);
}

}  // namespace phylodpp
