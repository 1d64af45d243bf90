#pragma once

#include "danwa/formats.h"
#include "tasks/relations/model.h"
#include "train/choices.h"
#include "train/objective.h"
#include "train/recipe.h"

namespace danwa::train {

/// The documents with discourse relations that a recipe's [data] names.
class RelationData {
 public:
  explicit RelationData(Recipe& recipe);

  /// Keeps the wanted types and senses, and names the corpus in the manifest. Returns a line about the data.
  std::string read(Manifest& manifest);

  std::string fingerprint() const;
  const std::string& language() const { return language_; }
  /// Those of the training relations, sorted.
  const std::vector<std::string>& senses() const { return senses_; }
  /// Adds the choice of a relation's sense; two share the weight.
  void add_choice(const DiscourseRelation& relation, float weight, Choices& choices) const;

  /// The accuracy of the senses of these dev documents' relations. That of implicit ones comes last.
  static Evaluation evaluate(const relations::Model& model, const std::vector<Document>& gold,
                             Threads& threads);

  std::vector<Document> train;
  std::vector<Document> dev;

 private:
  void select(Document& document) const;

  std::string folder_;
  std::array<std::string, 2> paths_;  // Of train and dev, unless the folder has splits.
  ReadOptions options_;
  std::string language_;
  std::vector<std::string> types_;
  std::vector<std::string> wanted_senses_;
  bool second_level_;
  std::vector<std::string> senses_;
};

}  // namespace danwa::train
