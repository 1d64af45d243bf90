#pragma once

#include <random>
#include <string>
#include <vector>

#include "doc/splits.h"

namespace danwa::testing {

/// These EDUs, with one space between them, under these inner nodes.
inline Document parsed(const std::vector<std::string>& edus, std::vector<LabelledSplit> splits) {
  Document document;
  for (const std::string& edu : edus) {
    if (!document.text.empty()) document.text += ' ';
    document.edus.push_back({document.text.size(), document.text.size() + edu.size()});
    document.text += edu;
  }
  document.rst = tree_of(std::move(splits), static_cast<int>(edus.size()));
  return document;
}

/// Each EDU elaborates the one before.
inline std::vector<LabelledSplit> right_branching(int edus) {
  std::vector<LabelledSplit> splits;
  for (int edu = 0; edu + 1 < edus; ++edu)
    splits.push_back({{edu, edu + 1, edus}, {Nuclearity::ns, "elaboration"}});
  return splits;
}

inline std::vector<LabelledSplit> random_splits(int edus, std::mt19937& random) {
  const Label labels[] = {{Nuclearity::ns, "cause"},
                          {Nuclearity::sn, "cause"},
                          {Nuclearity::nn, "joint"},
                          {Nuclearity::nn, "Same-Unit"}};
  std::vector<LabelledSplit> splits;
  for (std::vector<std::pair<int, int>> open = {{0, edus}}; !open.empty();) {
    const auto [start, end] = open.back();
    open.pop_back();
    if (end - start < 2) continue;
    const int cut = start + 1 + static_cast<int>(random() % (end - start - 1));
    splits.push_back({{start, cut, end}, labels[random() % 4]});
    open.insert(open.end(), {{start, cut}, {cut, end}});
  }
  return splits;
}

}  // namespace danwa::testing
