#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/tree/tree.hpp"

namespace phylodpp {

// The filled cells of a table that has a row for each tip, in order of tip.
struct AnnotationTable {
  std::vector<std::string> columns;
  std::vector<TipIndex> cellTips;
  std::vector<std::int32_t> cellColumns;
  std::string cellValues;  // each ends in NUL
};

// The tips' [&key=value,...] and [&&NHX:key=value:...] comments, kept as text until asked for.
class TipAnnotations {
 public:
  // Tips come in ascending order.
  void add(TipIndex tip, std::span<const std::string_view> comments) {
    for (const std::string_view comment : comments)
      comments_.push_back({tip, std::string(comment)});
  }

  // Those of `count` tips from `first`, numbered from 0 again.
  TipAnnotations slice(TipIndex first, TipIndex count) const;

  AnnotationTable table() const;

 private:
  struct Comment {
    TipIndex tip;
    std::string text;
  };
  std::vector<Comment> comments_;
};

}  // namespace phylodpp
