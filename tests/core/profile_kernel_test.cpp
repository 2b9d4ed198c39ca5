#include "core/kernels/profile_kernel.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/kernels/spectrum.hpp"
#include "tests/core/support/trees.hpp"

using namespace phylodpp;
using namespace phylodpp::testing;
using Catch::Approx;
using Eigen::MatrixXd;
using Eigen::VectorXd;

namespace {

Profiles randomProfiles(Random& random, const Tree& tree, int count, int symbols) {
  Profiles profiles{.count = count, .states = {}};
  for (int cell = 0; cell < count * tree.tipCount(); ++cell) {
    profiles.states.push_back(static_cast<std::uint8_t>(random.below(symbols)));
  }
  return profiles;
}

// Visits every evolution pattern of one clade, and every history that completes it.
struct Enumeration {
  const Tree& tree;
  const Profiles& profiles;
  const ProfileModel& model;
  NodeId top;
  int states = static_cast<int>(model.rootChances.size());

  double chance(NodeId node, const std::vector<int>& history) const {
    const int to = history[node];
    if (node == top) return model.rootChances[to];
    const bool same = history[tree.parent(node)] == to;
    if (!model.rate) return same ? model.stay : (1 - model.stay) / (states - 1);
    const double kept = std::exp(-*model.rate * tree.length(node));
    return (1 - kept) * model.rootChances[to] + (same ? kept : 0);
  }

  bool isSubtree(unsigned members) const {
    const auto has = [&](NodeId node) { return ((members >> (node - top)) & 1) != 0; };
    for (NodeId node = top + 1; node < tree.end(top); ++node) {
      if (has(node) && !has(tree.parent(node))) return false;
      if (model.wholeFamilies && has(node) != has(tree.parent(node) + 1)) return false;
    }
    return has(top);
  }

  bool fits(int profile, const std::vector<int>& history) const {
    for (TipIndex tip = tree.firstTip(top); tip < tree.firstTip(tree.end(top)); ++tip) {
      const int shown = profiles.states[tip * profiles.count + profile];
      if (shown != states && shown != history[tree.tipNode(tip)]) return false;
    }
    return true;
  }

  // The sum of P(e) P(x | e) P(y | e) over the patterns on one subtree.
  MatrixXd sumOn(unsigned members) const {
    const auto histories = static_cast<int>(std::pow(states, tree.end(top) - top));
    VectorXd ofPattern = VectorXd::Zero(histories);
    MatrixXd joint = MatrixXd::Zero(profiles.count, histories);
    std::vector<int> history(tree.nodeCount());
    for (int code = 0; code < histories; ++code) {
      double whole = 1;
      int pattern = 0;
      for (int node = top, rest = code; node < tree.end(top); ++node, rest /= states) {
        history[node] = rest % states;
        whole *= chance(node, history);
        if (((members >> (node - top)) & 1) != 0) pattern = pattern * states + history[node];
      }
      ofPattern[pattern] += whole;
      for (int x = 0; x < profiles.count; ++x) joint(x, pattern) += fits(x, history) ? whole : 0;
    }
    MatrixXd sum = MatrixXd::Zero(profiles.count, profiles.count);
    for (int pattern = 0; pattern < histories; ++pattern) {
      if (ofPattern[pattern] == 0) continue;
      sum += joint.col(pattern).lazyProduct(joint.col(pattern).transpose()) / ofPattern[pattern];
    }
    return sum;
  }

  MatrixXd raw() const {
    MatrixXd sum = MatrixXd::Zero(profiles.count, profiles.count);
    for (unsigned members = 0; members < 1U << (tree.end(top) - top); ++members) {
      if (isSubtree(members)) sum += sumOn(members);
    }
    return sum;
  }

  MatrixXd normalized() const {
    const MatrixXd matrix = raw();
    const VectorXd scales = matrix.diagonal().cwiseSqrt().cwiseInverse();
    return scales.asDiagonal() * matrix * scales.asDiagonal();
  }
};

ProfileModel geneModel() {
  return {.rootChances = {0.1, 0.9}, .stay = 0.9, .rate = {}, .wholeFamilies = false};
}

MatrixXd profileMatrix(const Tree& tree, const Profiles& profiles, const ProfileModel& model,
                       ProfileForm form) {
  return profileKernel(tree, profiles, model, form)->gram();
}

}  // namespace

TEST_CASE("a product of the profile kernel is the same with and without its matrix") {
  Random random(3);
  for (int round = 0; round < 30; ++round) {
    const Tree tree = randomTree(random, 2 + random.below(9), Lengths::positive);
    const Profiles profiles = randomProfiles(random, tree, 40, 3);
    const auto form = static_cast<ProfileForm>(round % 3);
    const MatrixXd matrix = profileMatrix(tree, profiles, geneModel(), form);
    const auto kernel = profileKernel(tree, profiles, geneModel(), form);
    for (int probe = 0; probe < 4; ++probe) {
      const int profile = random.below(40);
      CHECK(kernel->timesOnce(Eigen::VectorXd::Unit(40, profile)).isApprox(matrix.col(profile)));
    }
    CHECK(kernel->timesOnce(Eigen::VectorXd::Ones(40)).isApprox(matrix.rowwise().sum()));
    CHECK(kernel->gram().isApprox(matrix));
  }
}

TEST_CASE("the profile kernel equals enumeration of patterns") {
  Random random(1);
  for (int round = 0; round < 48;) {
    const int states = round % 3 == 0 ? 4 : 2;
    const Tree tree = randomTree(random, 2 + random.below(4), Lengths::positive);
    if (tree.nodeCount() > (states == 4 ? 5 : 8)) continue;
    ProfileModel model = geneModel();
    if (states == 4) model.rootChances = {0.1, 0.2, 0.3, 0.4};
    model.stay = random.uniform();
    model.wholeFamilies = round % 2 == 0;
    if (round++ % 5 == 0) model.rate = 0.7;
    const Profiles profiles = randomProfiles(random, tree, 9, states + 1);
    CAPTURE(round);

    const Enumeration whole{tree, profiles, model, rootNode};
    CHECK(profileMatrix(tree, profiles, model, ProfileForm::raw).isApprox(whole.raw(), 1e-11));
    CHECK(profileMatrix(tree, profiles, model, ProfileForm::normalized)
              .isApprox(whole.normalized(), 1e-11));
    MatrixXd sum = MatrixXd::Zero(9, 9);
    for (NodeId node = 0; node < tree.nodeCount(); ++node) {
      if (!tree.isTip(node)) sum += Enumeration{tree, profiles, model, node}.normalized();
    }
    CHECK(
        profileMatrix(tree, profiles, model, ProfileForm::clades).isApprox(sum / sum(0, 0), 1e-11));
  }
}

TEST_CASE("the profile kernel gives a worked example under both readings") {
  const Tree tree = parse("((A,B),C);");
  const Profiles profiles{.count = 2, .states = {1, 1, 1, 0, 0, 0}};
  ProfileModel model = geneModel();
  CHECK(profileMatrix(tree, profiles, model, ProfileForm::raw)(0, 1) == Approx(0.0258552));
  model.wholeFamilies = true;
  CHECK(profileMatrix(tree, profiles, model, ProfileForm::raw)(0, 1) == Approx(0.0078894));
}

TEST_CASE("the profile kernel does not underflow on thousands of tips") {
  Random random(2);
  for (const Tree& tree :
       {randomTree(random, 3000, Lengths::none), parse("(" + std::string(2999, ',') + ");")}) {
    Profiles profiles = randomProfiles(random, tree, 5, 2);
    for (std::size_t cell = 0; cell < profiles.states.size(); cell += 5) {
      profiles.states[cell + 1] = cell == 0 ? 1 - profiles.states[cell] : profiles.states[cell];
    }
    CHECK(profileKernel(tree, profiles, geneModel(), ProfileForm::raw) == nullptr);
    for (const ProfileForm form : {ProfileForm::normalized, ProfileForm::clades}) {
      const MatrixXd matrix = profileMatrix(tree, profiles, geneModel(), form);
      CHECK(matrix.diagonal().isOnes(1e-8));
      CHECK(matrix(0, 1) > 0.05);
      CHECK(matrix(0, 1) > matrix(0, 2));
      CHECK(spectrumOf(matrix).values.minCoeff() > 0);
    }
  }
}
