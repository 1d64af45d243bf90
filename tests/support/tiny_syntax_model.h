#pragma once

#include "pipeline/syntax_model.h"
#include "support/tiny_model.h"

namespace danwa::testing {

/// A model of syntax and coreference with random weights and windows of 24 tokens.
inline Bundle tiny_syntax_bundle() {
  Bundle bundle{{}, {}, tiny_bundle().tokenizer, "tiny"};
  const SyntaxSettings settings{{1, 32, 2, 48, 11, 24, 1e-5},
                                {24, 4, 24, 20, 8, 64},
                                {{{{"NOUN", "PROPN", "VERB"}, {"NN", "VB"}, {"", "Number=Sing"}}},
                                 {{}, {0, "ed", ""}, {1, "", ""}},
                                 {"cc", "compound", "nsubj"}},
                                {"person", "place"}};
  settings.describe(bundle.manifest);
  bundle.manifest.name = "tiny";
  const auto backend = nn::make_cpu_backend();
  TestWeights weights(*backend, true);
  const SyntaxNetwork network(settings, {}, weights);
  bundle.weights = weights.stored;
  return bundle;
}

}  // namespace danwa::testing
