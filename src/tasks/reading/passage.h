#pragma once

#include <span>
#include <vector>

#include "danwa/reader.h"
#include "nn/graph_layers.h"
#include "nn/windows.h"
#include "tasks/reading/settings.h"
#include "tokenize/subwords.h"

namespace danwa::reading {

/// The most tokens of a question with one of its options.
inline constexpr int max_branch_tokens = 512;

/// One level of a graph. Each edge runs both ways, with a type for each.
struct Level {
  int nodes = 0;
  std::vector<nn::Edge> edges = {};
};

/// A passage as the reader takes it.
struct Passage {
  /// Needs the layers of the settings' graph. Throws InputError if there is no text.
  Passage(const Document& document, const Settings& settings, const SubwordTokenizer& tokenizer);

  std::vector<int> ids;
  std::vector<nn::Window> windows;
  std::vector<nn::Range> words;  ///< Their tokens.
  Level lower;                   ///< The words, then the hub and the mini-hubs.
  Level upper;                   ///< The EDUs.
  nn::Range summary;  ///< The lower nodes that are passed on: the mini-hubs or, without any, the words.
};

/// A question with one of its options.
struct Branch {
  std::vector<int> ids;
  int option_start = 0;
};

/// Each question's options in turn. Throws InputError or LimitError.
std::vector<Branch> branches_of(std::span<const Question> questions, const SubwordTokenizer& tokenizer);

}  // namespace danwa::reading
