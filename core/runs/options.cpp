// To add an option: give it a field in settings.hpp and a row here, then use it.
#include "core/runs/options.hpp"

#include <array>

#include "core/base/numbers.hpp"

namespace phylodpp {
namespace {

using enum Method;

constexpr std::array<MethodInfo, 10> methods{{
    {"spread", "Spread-out draw", "a random sample that is spread over the whole tree"},
    {"exact", "The paper's k-DPP", "the k-DPP of Wehbe et al., drawn exactly"},
    {"chain", "The paper's Markov chain", "the same k-DPP, by the paper's Markov chain"},
    {"proportional", "Proportional to clade size", "picks shared among the clades by their size"},
    {"uniform", "Uniform draw", "any set with equal chance"},
    {"max-det", "Likeliest set", "a very likely set of the paper's k-DPP, not proven best"},
    {"max-pd", "Most diverse set", "the set with the most branch length", true},
    {"balanced", "Balanced set", "the best trade between diverse and representative", true},
    {"medoids", "Most representative set", "the least distance from each tip to a pick", true},
    {"cover", "Fewest tips within a radius", "the fewest tips that leave every tip within a radius",
     true},
}};

template <typename... Methods>
constexpr MethodSet anyOf(Methods... members) {
  return ((MethodSet{1} << static_cast<int>(members)) | ...);
}

constexpr MethodSet withK = ~anyOf(cover);
constexpr MethodSet withWeights = anyOf(spread, exact, chain, maxDet, balanced, medoids);
constexpr MethodSet withLimits =
    anyOf(spread, exact, chain, uniform, maxDet, maxPd, balanced, medoids);

constexpr Range wholeFrom(double least, double most = largestExactInteger) {
  return {least, most, true};
}
constexpr Range tipCounts = wholeFrom(0, std::numeric_limits<TipIndex>::max());

// clang-format off
constexpr auto options = std::to_array<Option>({
  {"k", &Settings::k, "size", "Tips to pick", "k", "number",
   "how many tips, kept ones included", withK, wholeFrom(1)},
  {"extra", &Settings::extra, "size", "Tips beyond those kept", "a number of extra tips", "number",
   "in place of k: this many tips more than those kept", withK, tipCounts},

  {"method", &Settings::method, "method", "Method", "a method", "name",
   "how to pick (default: spread)"},
  {"balance", &Settings::balance, "method", "Balance", "a balance", "share",
   "from 0, the most representative, to 1, the most diverse", anyOf(balanced), {0, 1}, 0.5},
  {"radius", &Settings::radius, "method", "Radius", "a radius", "distance",
   "a tip this near to a pick costs nothing", anyOf(balanced, medoids, cover)},
  {"identity", &Settings::identity, "method", "Identity", "an identity", "share",
   "from sequences, in place of a radius: each must be this identical to a pick, such as 0.9",
   anyOf(cover), {0, 1}},
  {.name = "binary", .member = &Settings::binary, .section = "method",
   .title = "Count the tips beyond the radius", .noun = "the binary cost", .takes = "",
   .help = "count the tips beyond the radius, however far they are",
   .methods = anyOf(balanced, medoids), .needs = "radius"},

  {.name = "kernel", .member = &Settings::kernel, .section = "measure", .title = "Similarity (kernel)",
   .noun = "a kernel", .takes = "name",
   .help = "what the paper's k-DPP takes as similar; naming one selects that method",
   .choices = "auto ancestors normalized lengths unrooted commute diffusion"},
  {.name = "lengths", .member = &Settings::lengths, .section = "measure",
   .title = "Branch lengths", .noun = "a kind of lengths", .takes = "name",
   .help = "the file's lengths, even dates, or 1 for each branch (default: even where no tip has a length)",
   .choices = "given even unit"},

  {"seed", &Settings::seed, "chance", "Seed", "a seed", "number",
   "one seed gives one result (default: one is picked and reported)", ~MethodSet{0}, wholeFrom(0)},
  {"draws", &Settings::draws, "chance", "Draws", "several draws", "number",
   "independent replicates; for an optimiser, draws among the best sets",
   ~MethodSet{0}, wholeFrom(1, 1'000'000), 1},
  {"steps", &Settings::steps, "chance", "Steps", "a number of steps", "number",
   "steps of the Markov chain (default: enough to mix)", anyOf(spread, chain), wholeFrom(0)},
  {"strength", &Settings::strength, "chance", "Strength", "a strength", "number",
   "the chain's repulsion: 0 is uniform, and more than 1 is more diverse", anyOf(chain), {}, 1},
  {"firstDraw", &Settings::firstDraw, "workers", "First draw", "a first draw", "number",
   "the number of the first draw, so that workers can share one run", ~MethodSet{0}, wholeFrom(0)},

  {"where", &Settings::where, "filters", "Conditions", "a condition", "test",
   "only tips that pass a test such as 'completeness >= 90' or 'host in cow,pig'"},
  {"minDate", &Settings::minDate, "filters", "From", "a first date", "date",
   "only tips from this date on"},
  {"maxDate", &Settings::maxDate, "filters", "To", "a last date", "date",
   "only tips up to this date; 2021 includes all of 2021"},
  {"only", &Settings::only, "filters", "Only these tips", "a list of the tips that take part", "file",
   "only these tips"},

  {"dateColumn", &Settings::dateColumn, "columns", "Dates", "a column of dates", "column",
   "the dates for filters and for year, month and week (default: date)"},
  {"nameFields", &Settings::nameFields, "columns", "Fields of the names", "fields of the names", "pattern",
   "make columns of the tips' names, as in 'strain|accession|date'"},

  {"keep", &Settings::keep, "keep", "Keep", "tips to keep", "file", "always pick these tips"},
  {"focal", &Settings::focal, "keep", "Focal tips", "focal tips", "file",
   "always pick these tips, with their context"},
  {.name = "context", .member = &Settings::context, .section = "keep",
   .title = "Nearest to each", .noun = "a context", .takes = "number",
   .help = "also keep this many of the tips nearest to each focal tip", .range = tipCounts,
   .needs = "focal"},
  {.name = "contextWithin", .member = &Settings::contextWithin, .section = "keep",
   .title = "No further than", .noun = "a distance for the context", .takes = "distance",
   .help = "take context from no further than this", .needs = "context"},

  {"exclude", &Settings::exclude, "exclude", "Exclude", "tips to exclude", "file",
   "never pick these tips, though they still count in the scores"},
  {"ignoreExcluded", &Settings::ignoreExcluded, "exclude", "Leave excluded tips out of the scores",
   "leaving excluded tips out of the scores", "", "leave excluded tips out of the scores too"},

  {"weight", &Settings::weight, "weights", "Weights", "weights", "column",
   "the tips' weights", withWeights},
  {.name = "missingWeight", .member = &Settings::missingWeight, .section = "weights",
   .title = "Missing weight", .noun = "a missing weight", .takes = "number",
   .help = "the weight of a tip that has none (default: the column's median)",
   .methods = withWeights, .needs = "weight"},

  {"prefer", &Settings::prefer, "preference", "Prefer", "a preference", "column",
   "each pick gives way to the tip with the highest value among those it stands for"},
  {.name = "preferLowest", .member = &Settings::preferLowest, .section = "preference",
   .title = "Prefer the lowest value", .noun = "preferring the lowest value", .takes = "",
   .help = "prefer the lowest value instead", .needs = "prefer"},

  {"groupBy", &Settings::groupBy, "groups", "Group by", "groups", "column",
   "group the tips by these columns, or by year, month or week"},
  {"groupClades", &Settings::groupClades, "groups", "Clades as groups", "groups", "label",
   "make this clade a group instead"},
  {"minPerGroup", &Settings::minPerGroup, "groups", "At least", "a minimum per group", "number",
   "at least this many from each group", withLimits, tipCounts},
  {"maxPerGroup", &Settings::maxPerGroup, "groups", "At most", "a maximum per group", "number",
   "at most this many from each group; without k, exactly as many as that allows", withLimits, tipCounts},
  {"quotas", &Settings::quotas, "groups", "Own limits", "limits per group", "group=min:max",
   "one group's own limits", withLimits},
  {.name = "shares", .member = &Settings::shares, .section = "groups", .title = "Shares",
   .noun = "shares for groups", .takes = "even|size|file",
   .help = "share k among the groups: evenly, by their size, or by a table of target shares",
   .methods = withLimits, .choices = "even size"},

  {.name = "cost", .member = &Settings::cost, .section = "conservation", .title = "Costs",
   .noun = "a column of costs", .takes = "column", .help = "what each tip costs", .methods = anyOf(maxPd),
   .needs = "budget"},
  {.name = "budget", .member = &Settings::budget, .section = "conservation", .title = "Budget",
   .noun = "a budget", .takes = "amount", .help = "in place of k: the most that the picks may cost",
   .methods = anyOf(maxPd), .needs = "cost"},
  {"risk", &Settings::risk, "conservation", "Risk of extinction", "risks", "column",
   "IUCN categories or probabilities; max-pd then saves the most expected diversity"},
});
// clang-format on

}  // namespace

std::span<const MethodInfo> methodTable() { return methods; }
std::span<const Option> optionTable() { return options; }

}  // namespace phylodpp
