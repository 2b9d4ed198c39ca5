// The comments [&key=value,...] and [&&NHX:key=value:...].
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// A tree, and the annotations of its nodes as views of the file's text.
struct AnnotatedTree {
  struct Comment {
    NodeId node;
    std::string_view text;
  };

  Tree tree;
  // In the order of the file, so those of tips ascend.
  std::vector<Comment> comments;
  // The hybrid nodes of a network, each of which has lost all its parents but one.
  std::int32_t hybrids = 0;
};

// The tree with the names that NHX, FigTree and others give to clades in annotations.
Tree withCladeNames(const AnnotatedTree& annotated);

// The date of each node of a clade, in decimal years. Empty unless all of them have one.
std::vector<double> nodeDates(const AnnotatedTree& annotated, NodeId clade);

// The filled cells of a table that has a row for each tip, in order of tip.
struct AnnotationTable {
  std::vector<std::string> columns;
  std::vector<TipIndex> cellTips;
  std::vector<std::int32_t> cellColumns;
  std::string cellValues;  // each ends in NUL
};

// The tips' annotations, kept as text until asked for.
class TipAnnotations {
 public:
  TipAnnotations() = default;
  // Of one clade's tips, numbered from 0.
  TipAnnotations(const AnnotatedTree& annotated, NodeId clade);

  AnnotationTable table() const;

 private:
  struct Comment {
    TipIndex tip;
    std::uint32_t end;  // in text_, where the next one starts
  };
  std::vector<Comment> comments_;
  std::string text_;
};

}  // namespace phylodpp
