// The table of options, and a request's way from JS into the core.
#include "wasm/bindings/convert.hpp"

#include <array>

#include "core/requests/computed_columns.hpp"
#include "core/requests/resolve.hpp"
#include "core/runs/options.hpp"

namespace phylodpp::bindings {
namespace {

using emscripten::val;

// The API has checked the shape of `given`, and put each value in the form of its member.
Settings settingsFrom(const val& given) {
  Settings settings;
  for (const Option& option : optionTable()) {
    const val value = given[option.name];
    if (value.isUndefined()) continue;
    const auto set = [&]<typename Type>(Type Settings::* member) {
      if constexpr (requires { Type().has_value(); }) {
        settings.*member = value.as<typename Type::value_type>();
      } else {
        settings.*member = value.as<Type>();
      }
    };
    std::visit(set, option.member);
  }
  return settings;
}

// For the build, which turns it into TypeScript.
val describeOptions() {
  constexpr std::array<const char*, std::variant_size_v<Member>> kindOfMember{
      "number", "number",     "flag",   "word",   "words",
      "tips",   "conditions", "clades", "quotas", "shares"};
  std::vector<val> options;
  for (const Option& option : optionTable()) {
    val& row = options.emplace_back(val::object());
    const std::initializer_list<std::pair<const char*, const char*>> texts{
        {"name", option.name},       {"kind", kindOfMember[option.member.index()]},
        {"section", option.section}, {"title", option.title},
        {"takes", option.takes},     {"help", option.help},
        {"choices", option.choices}, {"needs", option.needs}};
    for (const auto& [key, text] : texts) row.set(key, text);
    row.set("methods", option.methods);
    row.set("least", option.range.least);
    row.set("whole", option.range.whole);
    if (option.range.most < Range().most) row.set("most", option.range.most);
    if (option.usual) row.set("usual", *option.usual);
  }
  std::vector<val> methods;
  for (const MethodInfo& method : methodTable()) {
    val& row = methods.emplace_back(val::object());
    row.set("name", method.name);
    row.set("title", method.title);
    row.set("help", method.help);
    row.set("optimises", method.optimises);
  }
  val tables = val::object();
  tables.set("options", val::array(options));
  tables.set("methods", val::array(methods));
  return tables;
}

Resolved resolveRequest(const TreeFile& file, const TipTable& table, const val& given) {
  return resolve(file, table, settingsFrom(given));
}

std::vector<std::string> noticesOf(const Resolved& run) { return run.notices; }
Facts factsBefore(const Resolved& run) { return run.facts; }

struct Roles {
  std::vector<TipIndex> kept;
  std::vector<TipIndex> excluded;
  std::vector<TipIndex> filtered;
  std::vector<TipIndex> eligible;
  std::vector<TipIndex> counted;
};

Roles rolesOf(const TreeFile& file, const Resolved& run) {
  const Candidates candidates(file.tree, run.tips, WeightMeans::importance);
  Roles roles{run.tips.keep, run.tips.exclude, run.tips.filtered, candidates.eligibleTips(), {}};
  for (TipIndex tip = 0; tip < candidates.tipCount(); ++tip) {
    if (candidates.isCounted(tip)) roles.counted.push_back(tip);
  }
  return roles;
}

std::string methodOf(const val& given, bool hasLimits) {
  return std::string(nameOf(methodFor(settingsFrom(given), hasLimits)));
}

TipTable withComputedColumns(const TipTable& table, const val& given,
                             const std::vector<std::string>& also) {
  return columnsFor(table, settingsFrom(given), also).table;
}

Distinctiveness distinctiveness(const TreeFile& file, const Resolved& run) {
  std::vector<bool> takesPart(file.tree.tipCount());
  for (const TipIndex tip : rolesOf(file, run).counted) takesPart[tip] = true;
  return distinctivenessOf(*run.table, run, takesPart);
}

void bindParts() {
  using emscripten::value_object;
  value_object<Condition>("Condition")
      .field("column", &Condition::column)
      .field("op", &Condition::op)
      .field("values", &Condition::values);
  registerVector<Condition>("Condition[]");
  value_object<CladeName>("CladeName")
      .field("label", &CladeName::label)
      .field("node", &CladeName::node);
  registerVector<CladeName>("CladeName[]");
  value_object<TipChoice>("TipChoice")
      .field("names", &TipChoice::names)
      .field("pattern", &TipChoice::pattern)
      .field("patternTips", &TipChoice::patternTips)
      .field("where", &TipChoice::where)
      .field("clades", &TipChoice::clades);
  value_object<GroupRule>("GroupRule")
      .field("name", &GroupRule::name)
      .field("min", &GroupRule::min)
      .field("max", &GroupRule::max);
  registerVector<GroupRule>("GroupRule[]");
  value_object<Share>("Share").field("group", &Share::group).field("amount", &Share::amount);
  registerVector<Share>("Share[]");
  value_object<Shares>("Shares").field("rule", &Shares::rule).field("targets", &Shares::targets);
}

}  // namespace

EMSCRIPTEN_BINDINGS(request) {
  using namespace emscripten;
  bindParts();
  class_<Request>("Request");
  class_<Resolved, base<Request>>("Resolved");
  value_object<Roles>("TipRoles")
      .field("kept", &Roles::kept)
      .field("excluded", &Roles::excluded)
      .field("filtered", &Roles::filtered)
      .field("eligible", &Roles::eligible)
      .field("counted", &Roles::counted);
  value_object<Distinctiveness>("Distinctiveness")
      .field("fairProportion", &Distinctiveness::fairProportion)
      .field("edge", &Distinctiveness::edge)
      .field("edge2", &Distinctiveness::edge2);
  function("describeOptions", &describeOptions);
  function("resolveRequest", &resolveRequest, return_value_policy::take_ownership());
  function("requestNotices", &noticesOf);
  function("requestFacts", &factsBefore);
  function("requestMethod", &methodOf);
  function("tipRoles", &rolesOf);
  function("withComputedColumns", &withComputedColumns, return_value_policy::take_ownership());
  function("distinctiveness", &distinctiveness);
}

}  // namespace phylodpp::bindings
