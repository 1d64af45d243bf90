#pragma once

#include <string>
#include <vector>

#include "danwa/formats.h"
#include "danwa/reader.h"

// The format of RACE (Lai et al. 2017): a JSON object for each passage. It is read as a user's record, so all
// but the passage is in Document::meta.

namespace danwa {

inline ReadOptions race_options() { return {.format = "json", .text_field = "article"}; }

/// From `questions` and `options`. Throws InputError.
std::vector<Question> questions_of(const Document& passage);

/// The options that the letters in `answers` name, counted from 0. Throws InputError.
std::vector<int> answers_of(const Document& passage);

/// The same, checked against the questions.
std::vector<int> answers_of(const Document& passage, const std::vector<Question>& questions);

/// A line with the id, `answers`, `probabilities`, and the user's other fields under `meta`.
std::string write_answers(const Document& passage, const Answers& answers);

}  // namespace danwa
