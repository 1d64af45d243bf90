#include "tasks/syntax/tagger.h"

#include "doc/words.h"

namespace danwa::syntax {

Tagger::Tagger(int width, const Sizes& sizes, const Labels& labels, nn::Weights& weights)
    : backend_(&weights.backend()),
      labels_(&labels),
      hidden_(weights, "tagger.hidden", width, sizes.wide),
      rules_(nn::embedding(weights, "tagger.lemma_rules", static_cast<int>(labels.lemma_rules.size()),
                           sizes.wide, 0)) {
  for (std::size_t i = 0; i < tag_columns.size(); ++i) {
    outputs_.emplace_back(weights, std::string("tagger.") + tag_columns[i].first, sizes.wide,
                          static_cast<int>(labels.tags[i].size()));
  }
}

Tagger::Scores Tagger::scores(const Document& document, const nn::WordVectors& words) const {
  const nn::Tensor hidden = hidden_(words.rows);
  Scores result;
  for (const nn::Linear& output : outputs_) result.tags.push_back(output(hidden));
  for (int row = 0; row < hidden.rows; ++row) {
    const Casings form = casings_of(form_of(document, document.words[words.first_word() + row]));
    for (int rule = 0; rule < rules_.rows; ++rule) {
      if (labels_->lemma_rules[rule].fits(form)) result.fitting.add(row, rule);
    }
    result.fitting.end_group();
  }
  const nn::Dot term{hidden, result.fitting.left, rules_, result.fitting.right};
  if (!term.left_rows.empty()) result.rules = backend_->dot_sum({&term, 1});
  return result;
}

Tagger::Wanted Tagger::lacking(const Document& document) {
  Wanted wanted{.lemmas = !has_column(document, &Word::lemma)};
  for (std::size_t i = 0; i < tag_columns.size(); ++i)
    wanted.tags[i] = !has_column(document, tag_columns[i].second);
  return wanted;
}

void Tagger::tag(Document& document, const nn::WordVectors& words, const Wanted& wanted) const {
  const Scores found = scores(document, words);
  const auto tagged = std::span(document.words).subspan(words.first_word(), words.rows.rows);
  for (std::size_t column = 0; column < tag_columns.size(); ++column) {
    if (!wanted.tags[column]) continue;
    const std::vector<std::string>& tags = labels_->tags[column];
    const std::vector<float> values = backend_->values(found.tags[column]);
    for (std::size_t row = 0; row < tagged.size(); ++row) {
      tagged[row].*tag_columns[column].second =
          tags[nn::best_of(std::span(values).subspan(row * tags.size(), tags.size()))];
    }
  }
  if (!wanted.lemmas || !found.rules) return;
  const std::vector<float> values = backend_->values(found.rules);
  for (int row = 0; row < found.fitting.groups(); ++row) {
    const auto rules = found.fitting.in_group(found.fitting.right, row);
    if (rules.empty()) continue;
    const LemmaRule& rule = labels_->lemma_rules[rules[nn::best_of(found.fitting.in_group(values, row))]];
    tagged[row].lemma = rule.apply(casings_of(form_of(document, tagged[row])));
  }
}

}  // namespace danwa::syntax
