#pragma once

#include <optional>

#include "core/base/error.hpp"
#include "core/formats/annotations.hpp"
#include "core/formats/nexus_reader.hpp"

namespace phylodpp {

// The trees of a Newick file, a NEXUS file or a RevBayes log, one after another.
class TreeSequence {
 public:
  explicit TreeSequence(const std::string& text);
  TreeSequence(const TreeSequence&) = delete;

  // Nothing after the last finished tree. A file without any is refused.
  std::optional<AnnotatedTree> next();

  // The trees given so far.
  std::int32_t count() const { return count_; }
  // Whether the file ended inside a tree, as that of a program that is still running does.
  bool endsEarly() const { return endsEarly_; }
  // Whether the latest tree is written "TREE *".
  bool isStarred() const { return nexus_.isStarred(); }
  // Whether the latest tree is a state of BEAST's or MrBayes's chain.
  bool isSample() const { return nexus_.isSample(); }
  bool isRevBayesLog() const { return format_ == Format::revBayes; }
  const Taxa& taxa() const { return taxa_; }

 private:
  enum class Format { newick, nexus, revBayes };

  bool findTree();
  bool findNewickTree();
  bool findLoggedTree();
  [[noreturn]] void refuseWithPlace(const InputError& error) const;

  std::string_view text_;
  Scanner scanner_;
  Taxa taxa_;
  NexusReader nexus_{scanner_, taxa_};
  Format format_ = Format::newick;
  std::int32_t count_ = 0;
  bool endsEarly_ = false;
};

}  // namespace phylodpp
