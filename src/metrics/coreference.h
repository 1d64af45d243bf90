#pragma once

#include <array>
#include <utility>

#include "danwa/document.h"

namespace danwa {

/// The defaults are those of the CRAC shared tasks since 2023.
struct CorefVariant {
  bool head_match = true;   ///< Two mentions match if they have one head; else if they have one span.
  bool singletons = false;  ///< Whether entities of one mention count.
};

/// The two fractions of a coreference measure. Sum the documents' for a corpus.
struct Overlap {
  double recalled = 0;
  double gold = 0;
  double right = 0;
  double predicted = 0;

  // In percent; 0 where there is nothing to divide by.
  double recall() const { return gold > 0 ? 100 * recalled / gold : 0; }
  double precision() const { return predicted > 0 ? 100 * right / predicted : 0; }
  double f1() const { return recalled > 0 ? 2 * precision() * recall() / (precision() + recall()) : 0; }
};

/// As Pradhan et al. (2014) define them for predicted mentions.
struct CorefCounts {
  Overlap mentions, muc, b_cubed, ceaf_e;

  double conll_f1() const { return (muc.f1() + b_cubed.f1() + ceaf_e.f1()) / 3; }
  CorefCounts& operator+=(const CorefCounts& other);
};

inline constexpr std::array<std::pair<const char*, Overlap CorefCounts::*>, 4> coref_measures = {{
    {"mentions", &CorefCounts::mentions},
    {"muc", &CorefCounts::muc},
    {"b_cubed", &CorefCounts::b_cubed},
    {"ceaf_e", &CorefCounts::ceaf_e},
}};

/// The two may differ in their words. Throws InputError if their texts differ.
CorefCounts score_coreference(const Document& gold, const Document& predicted, CorefVariant variant = {});

}  // namespace danwa
