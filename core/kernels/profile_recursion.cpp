// The recursion, children first, with a_v(s) = P(x under v | s) and b_v the same for y:
//
//   kappa_v(s) = product over children c of m_c(s)
//   m_c(s) = (P a_c)(s) (P b_c)(s) + sum over t of P(s, t) kappa_c(t)
//
// The first term is the subtree that stops above c. With whole families it stops at c instead,
// which is a term P(s, t) a_c(t) b_c(t) for each t. K is the root's m, with P(s, t) = pi(t).
//
// Every term is a factor from x times a factor from y. The factors are found once for each pattern,
// in logarithms, and scaled so that m(s) is 1 for x = y. Pairs then need only numbers from 0 to 1.
#include "core/kernels/profile_recursion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/kernels/kernel.hpp"

namespace phylodpp {
namespace {

constexpr double logOfZero = -std::numeric_limits<double>::infinity();
// Keeps every profile possible across an edge of length zero.
constexpr double leastChange = 1e-9;
constexpr std::int64_t factorLimit = 100'000'000;

template <std::size_t count>
double logOfSum(const std::array<double, count>& logs) {
  const double largest = std::ranges::max(logs);
  double sum = 0;
  for (const double log : logs) sum += std::exp(log - largest);
  return largest + std::log(sum);
}

template <int states, bool wholeFamilies>
class Recursion : public ProfileRecursion {
 public:
  Recursion(const Tree& tree, const Profiles& profiles, const ProfileModel& model, ProfileForm form)
      : tree_(tree),
        form_(form),
        patterns_(cladePatterns(tree, profiles)),
        clades_(tree.nodeCount()) {
    std::int64_t total = 0;
    for (const CladePatterns& clade : patterns_) total += clade.count;
    requireAtMost(factorLimit / (rows * terms), total, "The profile kernel",
                  "distinct patterns over all clades");
    for (NodeId node = tree.nodeCount() - 1; node >= rootNode; --node) findFactors(node, model);
  }

  const CladePatterns& patterns() const override { return patterns_[rootNode]; }

  double logOfRawSelf(std::int32_t pattern) const override {
    return clades_[rootNode].logs[pattern].self[rootRow];
  }

  Eigen::VectorXd compare(std::int32_t pattern, bool withLater) override {
    compareWith(pattern, withLater);
    const double clades =
        form_ == ProfileForm::clades ? std::max(1, tree_.nodeCount() - tree_.tipCount()) : 1;
    Eigen::VectorXd values(withLater ? patterns().count : pattern + 1);
    for (Eigen::Index other = 0; other < values.size(); ++other) {
      values[other] = clades_[rootNode].messages[other][rootRow] / clades;
    }
    values[pattern] = 1;
    return values;
  }

 private:
  // A row for each state of the parent, and one for the clade taken as a whole tree.
  static constexpr int rootRow = states;
  static constexpr int rows = states + 1;
  static constexpr int stops = wholeFamilies ? states : 1;
  static constexpr int terms = states + stops;
  using ByState = std::array<double, states>;
  using ByRow = std::array<double, rows>;
  using Factors = std::array<std::array<double, terms>, rows>;

  struct Logs {
    ByRow chance;  // P a
    ByRow self;    // m for x = y
  };

  // The vectors are indexed by pattern.
  struct Clade {
    std::vector<Logs> logs;
    std::vector<Factors> factors;
    std::vector<ByRow> messages;  // m between the current pattern and each other one
    std::int32_t current = -1;
    std::int32_t seen = 0;   // how many patterns the profiles so far have shown
    std::int32_t known = 0;  // how many messages are up to date
  };

  std::array<ByState, rows> logTransitions(NodeId node, const ProfileModel& model) const {
    std::array<ByState, rows> logs{};
    for (int to = 0; to < states; ++to) {
      logs[rootRow][to] = std::log(model.rootChances[to]);
      for (int from = 0; from < states; ++from) {
        double chance = from == to ? model.stay : (1 - model.stay) / (states - 1);
        if (model.rate) {
          const double redraw =
              std::max(leastChange, -std::expm1(-*model.rate * tree_.length(node)));
          chance = redraw * model.rootChances[to] + (from == to ? 1 - redraw : 0);
        }
        logs[from][to] = std::log(chance);
      }
    }
    return logs;
  }

  // The logarithms of a, and of kappa for x = y.
  std::pair<ByState, ByState> logsBelow(NodeId node, std::int32_t pattern) const {
    ByState chance{};
    ByState self{};
    if (tree_.isTip(node)) {
      const int shown = patterns_[node].states[pattern];
      for (int state = 0; state < states; ++state) {
        if (shown < states && shown != state) chance[state] = self[state] = logOfZero;
      }
    }
    for (NodeId child = node + 1; child < tree_.end(node); child = tree_.end(child)) {
      const Logs& logs = clades_[child].logs[patterns_[child].within[pattern]];
      for (int state = 0; state < states; ++state) {
        chance[state] += logs.chance[state];
        self[state] += logs.self[state];
      }
    }
    return {chance, self};
  }

  void findFactors(NodeId node, const ProfileModel& model) {
    const auto transitions = logTransitions(node, model);
    const std::int32_t count = patterns_[node].count;
    Clade& clade = clades_[node];
    clade.logs.resize(count);
    clade.factors.resize(count);
    clade.messages.resize(count);
    for (std::int32_t pattern = 0; pattern < count; ++pattern) {
      const auto [chance, self] = logsBelow(node, pattern);
      Logs& logs = clade.logs[pattern];
      for (int row = 0; row < rows; ++row) {
        ByState ways{};
        std::array<double, terms> squares{};
        squares.fill(logOfZero);
        for (int state = 0; state < states; ++state) {
          ways[state] = transitions[row][state] + chance[state];
          squares[state] = transitions[row][state] + self[state];
          if constexpr (wholeFamilies) {
            if (!tree_.isTip(node)) squares[states + state] = ways[state] + chance[state];
          }
        }
        logs.chance[row] = logOfSum(ways);
        if (!wholeFamilies && row != rootRow) squares[states] = 2 * logs.chance[row];
        logs.self[row] = logOfSum(squares);
        for (int term = 0; term < terms; ++term) {
          clade.factors[pattern][row][term] = std::exp((squares[term] - logs.self[row]) / 2);
        }
      }
    }
  }

  // Brings the messages up to date between `whole` and the other patterns. A clade where it shows
  // the same pattern as the last one did keeps what it has.
  void compareWith(std::int32_t whole, bool withLater) {
    for (NodeId node = rootNode; node < tree_.nodeCount(); ++node) {
      Clade& clade = clades_[node];
      const std::int32_t pattern =
          node == rootNode ? whole : patterns_[node].within[clades_[tree_.parent(node)].current];
      if (pattern != clade.current) clade.known = 0;
      clade.current = pattern;
      clade.seen = withLater ? patterns_[node].count : std::max(clade.seen, pattern + 1);
    }
    for (NodeId node = tree_.nodeCount() - 1; node >= rootNode; --node) {
      if (clades_[node].known < clades_[node].seen) updateMessages(node);
    }
  }

  void updateMessages(NodeId node) {
    Clade& clade = clades_[node];
    ByRow start{};
    std::fill_n(start.begin(), states, 1);
    std::fill(clade.messages.begin() + clade.known, clade.messages.begin() + clade.seen, start);
    for (NodeId child = node + 1; child < tree_.end(node); child = tree_.end(child)) {
      const std::vector<ByRow>& messages = clades_[child].messages;
      const std::vector<std::int32_t>& within = patterns_[child].within;
      for (std::int32_t pattern = clade.known; pattern < clade.seen; ++pattern) {
        const ByRow message = messages[within[pattern]];
        ByRow& kappa = clade.messages[pattern];
        for (int state = 0; state < states; ++state) kappa[state] *= message[state];
        kappa[rootRow] += message[rootRow];
      }
    }
    const bool counts = node == rootNode || (form_ == ProfileForm::clades && !tree_.isTip(node));
    const Factors own = clade.factors[clade.current];
    for (std::int32_t pattern = clade.known; pattern < clade.seen; ++pattern) {
      const Factors& other = clade.factors[pattern];
      const ByRow kappa = clade.messages[pattern];
      ByRow message{};
      for (int row = 0; row < rows; ++row) {
        for (int term = 0; term < terms; ++term) {
          message[row] += own[row][term] * other[row][term] * (term < states ? kappa[term] : 1);
        }
      }
      message[rootRow] = counts ? message[rootRow] + kappa[rootRow] : 0;
      clade.messages[pattern] = message;
    }
    clade.known = clade.seen;
  }

  Tree tree_;
  ProfileForm form_;
  std::vector<CladePatterns> patterns_;
  std::vector<Clade> clades_;
};

}  // namespace

std::unique_ptr<ProfileRecursion> profileRecursion(const Tree& tree, const Profiles& profiles,
                                                   const ProfileModel& model, ProfileForm form) {
  const auto withStates = [&]<int states>() -> std::unique_ptr<ProfileRecursion> {
    if (model.wholeFamilies) {
      return std::make_unique<Recursion<states, true>>(tree, profiles, model, form);
    }
    return std::make_unique<Recursion<states, false>>(tree, profiles, model, form);
  };
  return model.rootChances.size() == 2 ? withStates.operator()<2>() : withStates.operator()<4>();
}

}  // namespace phylodpp
