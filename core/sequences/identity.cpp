#include "core/sequences/identity.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/sequences/edits.hpp"

namespace phylodpp {
namespace {

struct Match {
  TipIndex tip = -1;
  double identity = -1;
};

// Tips are numbered along the guide tree, so a tip's likeliest matches have numbers near its own.
std::span<const TipIndex> around(TipIndex tip, std::span<const TipIndex> ascending,
                                 std::size_t count) {
  if (ascending.size() <= count) return ascending;
  const std::size_t place = std::ranges::lower_bound(ascending, tip) - ascending.begin();
  const std::size_t first = place - std::min(place, count / 2);
  return ascending.subspan(std::min(first, ascending.size() - count), count);
}

class Matcher {
 public:
  explicit Matcher(const SequenceFile& file) : file_(file) {}

  double identity(TipIndex one, TipIndex other) const {
    return identityOf(file_.sequences(), file_.recordOf(one), file_.recordOf(other));
  }

  std::vector<float> estimates(TipIndex tip, std::span<const TipIndex> others) const {
    std::vector<float> distances(others.size());
    file_.distances().measure(file_.recordOf(tip), file_.recordsOf(others), distances.data());
    return distances;
  }

  // The `count` of `others` that seem nearest, nearest first, each after its estimated distance.
  std::vector<std::pair<float, TipIndex>> nearest(TipIndex tip, std::span<const TipIndex> others,
                                                  std::size_t count) const {
    const std::vector<float> distances = estimates(tip, others);
    std::vector<std::pair<float, TipIndex>> ranked(others.size());
    for (std::size_t at = 0; at < others.size(); ++at) ranked[at] = {distances[at], others[at]};
    count = std::min(count, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count));
    ranked.resize(count);
    return ranked;
  }

  // The best of the likeliest few of `ascending`, or the first of them that is `enough`.
  Match likely(TipIndex tip, std::span<const TipIndex> ascending, double enough) const {
    return bestOf(tip, around(tip, ascending, 1024), file_.sequences().isAligned() ? 12 : 3,
                  enough);
  }

  // As `likely`, but where that falls short of `wanted`, the first of all that does not.
  Match sure(TipIndex tip, std::span<const TipIndex> ascending, double wanted) const {
    const Match found = likely(tip, ascending, 1);
    return found.identity >= wanted ? found : bestOf(tip, ascending, ascending.size(), wanted);
  }

 private:
  Match bestOf(TipIndex tip, std::span<const TipIndex> others, std::size_t tries,
               double enough) const {
    Match best;
    for (const auto& [distance, other] : nearest(tip, others, tries)) {
      if (const double found = identity(tip, other); found > best.identity) best = {other, found};
      if (best.identity >= enough) break;
    }
    return best;
  }

  const SequenceFile& file_;
};

std::vector<TipIndex> inOrder(std::span<const TipIndex> tips) {
  std::vector<TipIndex> ascending(tips.begin(), tips.end());
  std::ranges::sort(ascending);
  ascending.erase(std::ranges::unique(ascending).begin(), ascending.end());
  return ascending;
}

double percent(double share) { return static_cast<std::int32_t>(share * 1e4 + 1e-6) / 100.0; }

}  // namespace

double identityOf(const Sequences& sequences, RecordIndex one, RecordIndex other) {
  const auto size = [&](RecordIndex record) {
    return std::pair(sequences.knownLetters(record), record);
  };
  if (size(other) < size(one)) std::swap(one, other);
  const Letters shorter = sequences.letters(one);
  const Letters longer = sequences.letters(other);
  const std::int32_t known = sequences.knownLetters(one);
  std::int32_t matched = 0;
  if (sequences.isAligned()) {
    for (std::size_t at = 0; at < shorter.size(); ++at) {
      matched += shorter[at] == longer[at] && isKnown(shorter[at]) ? 1 : 0;
    }
  } else if (std::max(shorter.size(), longer.size()) > longestToAlign) {
    throw InputError(Fault("too-long-to-align", {{"limit", longestToAlign}}),
                     "Identity needs an alignment where sequences have more than ", longestToAlign,
                     " letters.");
  } else {
    matched = std::max(0, known - editsToFit(shorter, longer));
  }
  return static_cast<double>(matched) / known;
}

Identities identitiesToPicks(const SequenceFile& file, std::span<const TipIndex> picks,
                             double wanted) {
  if (picks.empty()) throw InputError("There are no picks to compare the sequences with.");
  const std::vector<TipIndex> ascending = inOrder(picks);
  const Matcher matcher(file);
  Identities found;
  for (TipIndex tip = 0; tip < file.tipCount(); ++tip) {
    const bool isPick = std::ranges::binary_search(ascending, tip);
    const Match match = isPick ? Match{tip, 1} : matcher.sure(tip, ascending, wanted);
    found.picks.push_back(match.tip);
    found.identities.push_back(match.identity);
  }
  return found;
}

// Longest first, as in cd-hit, so that fragments are covered by whole sequences.
std::vector<TipIndex> coverByIdentity(const SequenceFile& file, const CoverRoles& roles,
                                      double identity, const Progress& progress) {
  const Matcher matcher(file);
  const std::vector<TipIndex> eligible = inOrder(roles.eligible);
  std::vector<TipIndex> picks = inOrder(roles.kept);
  std::vector<TipIndex> waiting = inOrder(roles.counted);
  std::ranges::stable_sort(waiting, {}, [&](TipIndex tip) {
    return -file.sequences().knownLetters(file.recordOf(tip));
  });
  for (std::size_t done = 0; done < waiting.size(); ++done) {
    if (done % 256 == 0) progress(static_cast<double>(done) / waiting.size());
    const TipIndex tip = waiting[done];
    if (std::ranges::binary_search(picks, tip)) continue;
    if (matcher.likely(tip, picks, identity).identity >= identity) continue;
    Match pick{tip, 1};
    if (!std::ranges::binary_search(eligible, tip)) {
      const Match picked = matcher.sure(tip, picks, identity);
      if (picked.identity >= identity) continue;
      pick = matcher.sure(tip, eligible, identity);
      if (pick.identity < identity) {
        throw InputError(Fault("cannot-cover"), inQuotes(file.tipName(tip)),
                         " cannot be covered: the identity asked for is ", percent(identity),
                         "%, and its best to a sequence that may be picked is ",
                         percent(std::max({0.0, pick.identity, picked.identity})), "%.");
      }
    }
    picks.insert(std::ranges::lower_bound(picks, pick.tip), pick.tip);
  }
  return picks;
}

}  // namespace phylodpp
