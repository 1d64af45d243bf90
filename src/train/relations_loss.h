#pragma once

#include "tasks/relations/network.h"
#include "train/random.h"
#include "train/relation_data.h"

namespace danwa::train {

/// Some units of a training text and the relations among them, or else some relations of a table.
struct RelationPassage {
  int document = 0;
  nn::Range units;
  std::vector<int> relations = {};
};

/// What the losses of one step are made with.
struct RelationStep {
  const relations::Network& network;
  const relations::Network::Settings& settings;
  const SubwordTokenizer& tokenizer;
  const RelationData& data;
  const nn::TorchBackend& backend;
  Random& random;
  double mask;   ///< The share of the tokens that are hidden.
  float weight;  ///< Of one choice.
};

/// Of the senses, with each pair apart from its text, as in a DISRPT table.
std::vector<nn::Tensor> table_losses(const RelationStep& step, const RelationPassage& passage);

/// Of the connectives, arguments, senses and links. `links` has for each unit the type of the relation across
/// its start, or "".
std::vector<nn::Tensor> text_losses(const RelationStep& step, const RelationPassage& passage,
                                    const relations::Text& text, std::span<const std::string> links);

}  // namespace danwa::train
