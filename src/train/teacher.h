#pragma once

#include <filesystem>
#include <memory>

#include "tasks/rst/model.h"
#include "train/objective.h"

namespace danwa::train {

/// What a teacher makes of a text: its parse, and the scores of any other decisions.
class Lesson {
 public:
  /// `document` and `text` are what the model's annotate() gave. `labels` are the student's.
  Lesson(const rst::Network& teacher, Document document, rst::Segmentation text,
         std::span<const Label> labels);

  const Document& document() const { return document_; }

  /// A score for each BreakClass at each of the student's tokens. These are of `spelled`, which differs from
  /// document() in spaces and letter case at most.
  std::vector<float> break_scores(const Document& spelled, std::span<const Token> tokens) const;
  std::vector<float> split_scores(std::span<const Split> splits) const;
  /// For each split, a score for each of the student's labels.
  std::vector<float> label_scores(std::span<const Split> splits) const;
  /// A row for each EDU, before it sees the others.
  const std::vector<float>& vectors() const { return vectors_; }

 private:
  const rst::Network* teacher_;
  Document document_;
  std::vector<rst::BreakChance> chances_;
  std::vector<float> vectors_;
  rst::Units units_;
  std::vector<std::size_t> columns_;  // The teacher's for each of the student's labels.
};

/// A trained parser that a student learns from. It reads each text once: what it made of it is kept in a
/// folder, which any number of runs may share.
class Teacher {
 public:
  /// Throws ModelError.
  Teacher(const std::string& model, const std::filesystem::path& cache, const Resources& resources);

  const Bundle& bundle() const { return bundle_; }
  const rst::Settings& settings() const { return model_.network().settings; }
  /// Changes whenever the teacher does.
  std::string fingerprint() const { return folder_.filename(); }

  Lesson lesson(Document text, std::span<const Label> labels) const;

 private:
  Threads* threads_;
  Bundle bundle_;
  rst::Model model_;
  std::filesystem::path folder_;
};

}  // namespace danwa::train
