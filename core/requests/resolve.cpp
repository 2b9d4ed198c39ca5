#include "core/requests/resolve.hpp"

#include <cmath>
#include <limits>

#include "core/base/error.hpp"
#include "core/conservation/risks.hpp"
#include "core/requests/choices.hpp"
#include "core/requests/computed_columns.hpp"
#include "core/requests/context.hpp"
#include "core/requests/grouping.hpp"
#include "core/requests/phrases.hpp"
#include "core/runs/plan.hpp"

namespace phylodpp {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

class Resolver {
 public:
  Resolver(const TreeFile& file, Resolved& run)
      : file_(file), table_(*run.table), run_(run), tips_(file.tree.tipCount()) {}

  void resolve() {
    filter();
    keepAndExclude();
    addContext();
    run_.tips.ignoreExcluded = run_.ignoreExcluded;
    run_.tips.keep = tipsThatAre({Standing::kept, Standing::focal, Standing::context});
    run_.tips.exclude = tipsThatAre({Standing::excluded});
    run_.tips.filtered = tipsThatAre({Standing::filtered});
    countTips();
    weigh();
    if (!run_.cost.empty()) run_.costs = numbersIn(run_.cost);
    rank();
    std::vector<bool> takesPart(tips_, true);
    for (const TipIndex tip : run_.tips.filtered) takesPart[tip] = false;
    run_.groups = groupRulesFor(file_, table_, run_, takesPart, run_.notices);
  }

 private:
  std::vector<TipIndex> tipsThatAre(std::initializer_list<Standing> wanted) const {
    std::vector<TipIndex> tips;
    for (TipIndex tip = 0; tip < std::ssize(run_.standings); ++tip) {
      if (std::ranges::find(wanted, run_.standings[tip]) != wanted.end()) tips.push_back(tip);
    }
    return tips;
  }

  std::vector<double> numbersIn(const std::string& name) {
    const Column& column = table_.column(name);
    const std::span<const double> numbers = column.numbers();
    append(run_.notices, column.notices());
    return {numbers.begin(), numbers.end()};
  }

  // A part of the choice that matches nothing is an error if the choice `must` be met.
  Chosen chosen(const std::optional<TipChoice>& choice, std::string_view among, bool must) {
    Chosen found = choose(file_, table_, choice);
    append(run_.notices, found.notices);
    for (const std::string& miss : found.misses) {
      const std::string sentence = concat("Among the ", among, ", ", miss);
      if (must) throw InputError(Fault("no-match"), sentence);
      run_.notices.push_back(sentence);
    }
    return found;
  }

  void applyFilter(std::string rule, const TipFlags& passes, std::string_view hint = {}) {
    run_.standings.resize(tips_);
    run_.filtersPassed.resize(tips_);
    TipIndex left = 0;
    for (TipIndex tip = 0; tip < tips_; ++tip) {
      if (passes[tip] == 0) run_.standings[tip] = Standing::filtered;
      if (run_.standings[tip] == Standing::filtered) continue;
      ++run_.filtersPassed[tip];
      ++left;
    }
    if (left == 0 && !run_.keep && !run_.focal) {
      const bool isFirst = run_.facts.filters.empty();
      throw InputError(
          Fault("no-tips-left", {{"rule", rule}}), "The filters leave no tip: ",
          !hint.empty() ? std::string(hint)
                        : concat(isFirst ? "there are no tips " : "those before it leave no tips ",
                                 rule, "."));
    }
    run_.facts.filters.push_back({std::move(rule), left});
  }

  void filterByDate(std::string_view op, const std::string& date, std::string_view words) {
    if (date.empty()) return;
    const Column& dates = dateColumnOf(table_, run_);
    applyFilter(concat("whose ", inQuotes(dates.name()), " is ", date, words),
                testDates(dates, op, date));
  }

  void filter() {
    if (run_.only) {
      const Chosen only = chosen(run_.only, "tips that take part", false);
      TipFlags passes(tips_);
      for (TipIndex tip = 0; tip < tips_; ++tip) passes[tip] = only.holds(tip) ? 1 : 0;
      const std::string parts = only.parts.empty() ? "those named" : listed(only.parts, 10);
      applyFilter(concat("among ", parts), passes, only.misses.empty() ? "" : only.misses[0]);
    }
    for (Condition condition : run_.where) {
      if (condition.op.empty()) condition.op = "=";
      const Column& column = table_.column(condition.column);
      const Tested tested = test(column, condition);
      append(run_.notices, column.notices());
      for (const std::string& miss : tested.misses)
        run_.notices.push_back(concat("In a filter, ", miss));
      const bool allMiss = condition.op == "=" && tested.misses.size() == condition.values.size();
      applyFilter(concat("whose ", describe(condition)), tested.passes,
                  allMiss ? tested.misses[0] : "");
    }
    filterByDate(">=", run_.minDate, " or later");
    filterByDate("<=", run_.maxDate, " or earlier");
    if (run_.risk.empty()) return;
    risks_ = readRisks(file_.tree, table_.column(run_.risk));
    run_.risks = risks_->chances;
    const TipFlags isLiving(risks_->isLiving.begin(), risks_->isLiving.end());
    if (std::ranges::find(isLiving, 0) != isLiving.end())
      applyFilter("that are not extinct", isLiving);
  }

  void keepAndExclude() {
    if (!run_.keep && !run_.exclude && !run_.focal) return;
    const Chosen keep = chosen(run_.keep, "tips to keep", true);
    const Chosen focal = chosen(run_.focal, "focal tips", true);
    const Chosen exclude = chosen(run_.exclude, "tips to exclude", false);
    run_.standings.resize(tips_);
    for (TipIndex tip = 0; tip < tips_; ++tip) {
      Standing& standing = run_.standings[tip];
      const Chosen& keeper = focal.holds(tip) ? focal : keep;
      if (!keeper.holds(tip)) {
        if (exclude.holds(tip) && standing == Standing::free) standing = Standing::excluded;
        continue;
      }
      // Keeping wins, unless the tip is excluded at least as pointedly, and by its own name.
      if (exclude.holds(tip) && exclude.tips[tip] >= std::max(keeper.tips[tip], Named::byPattern)) {
        throw InputError(Fault("kept-and-excluded", {{"tip", file_.tree.tipName(tip)}}),
                         inQuotes(file_.tree.tipName(tip)), " is both kept and excluded.");
      }
      run_.facts.keptAnyway += exclude.holds(tip) || standing == Standing::filtered ? 1 : 0;
      standing = focal.holds(tip) ? Standing::focal : Standing::kept;
    }
    run_.facts.keptAs = keep.parts;
    run_.facts.excludedAs = exclude.parts;
  }

  void addContext() {
    if (!run_.context) return;
    const Tree tree = measured(file_.tree, lengthsFor(file_.tree, run_));
    const std::vector<TipIndex> nearest = contextOf(
        tree, tipsThatAre({Standing::focal}), tipsThatAre({Standing::free, Standing::kept}),
        static_cast<TipIndex>(*run_.context), run_.contextWithin.value_or(infinity));
    for (const TipIndex tip : nearest) {
      if (run_.standings[tip] == Standing::free) run_.standings[tip] = Standing::context;
    }
  }

  bool isCounted(TipIndex tip) const {
    const Standing standing = run_.standing(tip);
    return standing != Standing::filtered &&
           (standing != Standing::excluded || !run_.ignoreExcluded);
  }

  void countTips() {
    Facts& facts = run_.facts;
    const auto count = [&](Standing standing) {
      return static_cast<TipIndex>(std::ranges::count(run_.standings, standing));
    };
    facts.kept = static_cast<TipIndex>(run_.tips.keep.size());
    facts.focal = count(Standing::focal);
    facts.context = count(Standing::context);
    facts.excluded = count(Standing::excluded);
    facts.eligible = tips_ - facts.excluded - count(Standing::filtered);
    facts.counted = facts.eligible + (run_.ignoreExcluded ? 0 : facts.excluded);
    if (!risks_) return;
    facts.risk = RiskFacts{.source = risks_->source, .assumedChance = risks_->assumedChance};
    for (TipIndex tip = 0; tip < tips_; ++tip)
      facts.risk->assumed += isCounted(tip) && risks_->isAssumed[tip] ? 1 : 0;
  }

  void weigh() {
    if (run_.weight.empty()) return;
    std::vector<double> weights = numbersIn(run_.weight);
    std::vector<double> known = weights;
    std::erase_if(known, [](double weight) { return std::isnan(weight); });
    if (known.empty()) {
      throw InputError(Fault("empty-column", {{"column", run_.weight}}), "No tip has a weight in ",
                       inQuotes(run_.weight), ".");
    }
    const auto middle = known.begin() + known.size() / 2;
    std::ranges::nth_element(known, middle);
    const double lower = known.size() % 2 == 0 ? *std::max_element(known.begin(), middle) : *middle;
    Facts& facts = run_.facts;
    facts.missingWeight = run_.missingWeight.value_or((lower + *middle) / 2);
    for (TipIndex tip = 0; tip < tips_; ++tip) {
      if (run_.standing(tip) == Standing::filtered) weights[tip] = 0;
      if (!std::isnan(weights[tip])) continue;
      weights[tip] = facts.missingWeight;
      facts.missingWeights += isCounted(tip) ? 1 : 0;
    }
    run_.tips.weights = std::move(weights);
  }

  void rank() {
    if (run_.prefer.empty()) return;
    run_.ranks = numbersIn(run_.prefer);
    for (double& rank : run_.ranks)
      rank = std::isnan(rank) ? -infinity : run_.preferLowest ? -rank : rank;
  }

  const TreeFile& file_;
  const TipTable& table_;
  Resolved& run_;
  TipIndex tips_;
  std::optional<Risks> risks_;
};

}  // namespace

Resolved resolve(const TreeFile& file, const TipTable& table, const Settings& settings) {
  checkValues(settings);
  Columns columns = columnsFor(table, settings);
  Resolved run;
  static_cast<Settings&>(run) = settings;
  run.table = std::move(columns.table);
  run.facts.columns = std::move(columns.sources);
  run.notices = std::move(columns.notices);
  Resolver(file, run).resolve();
  return run;
}

}  // namespace phylodpp
