#pragma once

#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa {

struct SummaryOptions {
  int max_words = 100;  ///< Runs of characters between spaces.
};

struct Summary {
  std::vector<int> edus;  ///< Indices into Document::edus, in text order.
  std::string text;       ///< Those EDUs on one line, without markup.

  bool operator==(const Summary&) const = default;
};

/// How central each EDU is in the tree: 1 for the top nucleus, falling towards 0. A satellite has less than
/// its nucleus. Needs `edus` and `rst`.
std::vector<double> salience(const Document& document);

/// The extract of most worth within the limit. A satellite comes only with its nucleus, and the pieces of a
/// `same-unit` come together, so the extract is empty if the top nucleus alone is too long. Needs `edus` and
/// `rst`. Throws UsageError if the limit is not positive.
Summary summarize(const Document& document, const SummaryOptions& options = {});

/// One JSON line: `id`, `text`, `edus` (each with `index`, and `start` and `end` in code points), the
/// `salience` of all EDUs and, if the document has it, `meta`.
std::string write_summary(const Document& document, const Summary& summary);

}  // namespace danwa
