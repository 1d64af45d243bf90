#include "tasks/relations/word_graph.h"

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <unordered_set>
#include <utility>

#include "base/characters.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "doc/relations.h"
#include "nn/cpu/backend.h"
#include "nn/quantise.h"
#include "tokenize/characters.h"

namespace danwa::relations {
namespace {

constexpr float least_cosine = 0.6F;
constexpr int longest_phrase = 4;
constexpr std::size_t most_pair_words = 4000;  // Every two may have an edge.

bool is_stop_word(const std::string& word) {
  static const auto words = [] {
    const std::vector<std::string_view> list = split_words(
        "a an the this that these those each every some any all both few more most other such no nor not "
        "only own same "
        "i me my myself we us our ours ourselves you your yours yourself yourselves he him his himself she "
        "her hers "
        "herself it its itself they them their theirs themselves who whom whose which what when where why "
        "how "
        "am is are was were be been being have has had having do does did doing can will would should could "
        "just "
        "and but or if because as until while so than then too very once again further here there now "
        "of at by for with about against between into through during before after above below to from up "
        "down in out "
        "on off over under s t d m ll re ve n't");
    return std::unordered_set(list.begin(), list.end());
  }();
  return words.contains(word) || core_of(word).size() == 0;
}

bool is_symmetric(const std::string& relation) {
  return std::ranges::count(
             split_words(
                 "Antonym DistinctFrom EtymologicallyRelatedTo LocatedNear RelatedTo SimilarTo Synonym"),
             relation) > 0;
}

std::string reversed_label(const std::string& relation) {
  return is_symmetric(relation) ? relation : relation + "-reversed";
}

struct PlainWord {
  std::string text;  ///< Empty for a marker.
  Span span;
};

class WordCutter {
 public:
  WordCutter() {
    UErrorCode status = U_ZERO_ERROR;
    breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    if (U_FAILURE(status)) throw Error(std::string("cannot cut words: ") + u_errorName(status));
  }

  std::vector<PlainWord> operator()(const Document& document, const DiscourseRelation& given, int& second) {
    const DiscourseRelation relation = with_connective_inside(document, given);
    std::vector<PlainWord> words;
    for (const std::vector<Span>* argument : {&relation.arg1, &relation.arg2}) {
      second = static_cast<int>(words.size());
      words.emplace_back();
      for (const Span span : *argument) {
        for_each_stretch(document, span, [&](std::string_view text, Span source, bool literal) {
          if (literal) cut(text, source.start, words);
        });
      }
      words.emplace_back();
    }
    if (words.size() > most_pair_words)
      throw LimitError("a relation has more than " + std::to_string(most_pair_words) +
                       " words, which is this model's limit; shorten its arguments");
    return words;
  }

 private:
  void cut(std::string_view text, std::size_t offset, std::vector<PlainWord>& words) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUTextPointer view(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
    breaks_->setText(view.getAlias(), status);
    for (std::int32_t start = breaks_->first(), end = 0; (end = breaks_->next()) != icu::BreakIterator::DONE;
         start = end) {
      const std::string_view word = text.substr(start, end - start);
      if (!trim(word).empty()) words.push_back({std::string(word), {offset + start, offset + end}});
    }
  }

  std::unique_ptr<icu::BreakIterator> breaks_;
};

std::vector<float> at_unit_length(std::vector<float> values, int width) {
  for (auto row = values.begin(); row != values.end(); row += width) {
    const float length = std::sqrt(std::inner_product(row, row + width, row, 1e-12F));
    std::transform(row, row + width, row, [&](float value) { return value / length; });
  }
  return values;
}

std::vector<float> rows_of_table(const nn::Stored& table, std::span<const int> rows) {
  const std::size_t size = table.values.bytes.size() / table.rows;
  std::vector<float> values;
  for (const int row : rows) {
    const std::vector<float> own =
        Array{table.values.type, {table.columns}, table.values.bytes.substr(row * size, size), {}}.floats();
    values.insert(values.end(), own.begin(), own.end());
  }
  return values;
}

}  // namespace

std::vector<WordGraph::Edge> WordGraph::nearest(bool backward) const {
  std::map<std::pair<int, int>, int> sources;
  for (auto [from, to, label] : edges) {
    if (backward) std::swap(from, to);
    int& known = sources.try_emplace({to, label}, from).first->second;
    if (std::abs(to - from) < std::abs(to - known)) known = from;
  }
  std::vector<Edge> kept;
  kept.reserve(sources.size());
  for (const auto& [key, from] : sources) kept.push_back({from, key.first, key.second});
  return kept;
}

std::vector<std::string> WordGraphs::labels_of(const Knowledge& knowledge) {
  std::set<std::string> labels;
  for (const std::string& relation : knowledge.relations())
    labels.insert({relation, reversed_label(relation)});
  return {labels.begin(), labels.end()};
}

WordGraphs::WordGraphs(Options options, const Bundle& bundle)
    : options_(std::move(options)), backend_(nn::make_cpu_backend()) {
  const int count = static_cast<int>(options_.words.size());
  for (int i = 0; i < count; ++i) rows_.emplace(options_.words[i], 1 + i);
  const auto label_of = [&](const std::string& name) {
    const auto found = std::ranges::find(options_.labels, name);
    return found == options_.labels.end() ? -1 : static_cast<int>(found - options_.labels.begin());
  };
  coreference_ = label_of(coreference_label);
  if (!bundle.weights.contains("data.terms")) return;
  for (const std::string& relation : knowledge_.emplace(bundle.weights, bundle.place).relations())
    labels_.push_back({label_of(relation), label_of(reversed_label(relation))});
  if (options_.neighbours == 0) return;
  vectors_ = nn::find_stored(bundle.weights, {word_vectors_name, nn::Use::table, 1 + count, options_.width},
                             bundle.place);
  // Pruned tables give many words one row, and these would be all of a word's neighbours. The first stands
  // for them.
  const std::size_t size = vectors_.values.bytes.size() / vectors_.rows;
  std::unordered_set<std::string_view> seen;
  for (int row = 1; row <= count; ++row) {
    if (seen.insert(vectors_.values.bytes.substr(row * size, size)).second) distinct_rows_.push_back(row);
  }
  distinct_ =
      backend_->load(nn::quantise(at_unit_length(rows_of_table(vectors_, distinct_rows_), options_.width),
                                  options_.width, nn::Use::product),
                     nn::Use::product);
}

int WordGraphs::row_of(const std::string& word) const {
  auto found = rows_.find(word);
  if (found == rows_.end()) found = rows_.find(case_folded(word));
  return found == rows_.end() || word.empty() ? 0 : found->second;
}

std::unordered_map<int, std::vector<int>> WordGraphs::similar_terms(const std::vector<int>& rows) const {
  constexpr std::size_t batch = 96;
  std::unordered_map<int, std::vector<int>> terms;
  for (std::size_t first = 0; distinct_ && first < rows.size(); first += batch) {
    const auto own = std::span(rows).subspan(first, std::min(batch, rows.size() - first));
    const nn::Tensor asked =
        backend_->constant(at_unit_length(rows_of_table(vectors_, own), options_.width), options_.width);
    const std::vector<float> cosines =
        backend_->values(backend_->linear(asked, distinct_, {}, nn::Activation::none, {}));
    for (std::size_t i = 0; i < own.size(); ++i) {
      std::vector<std::pair<float, int>> near;
      for (std::size_t j = 0; j < distinct_rows_.size(); ++j) {
        const float cosine = cosines[i * distinct_rows_.size() + j];
        if (cosine >= least_cosine && distinct_rows_[j] != own[i])
          near.emplace_back(-cosine, distinct_rows_[j]);
      }
      std::ranges::sort(near);
      near.resize(std::min<std::size_t>(near.size(), options_.neighbours));
      for (const auto& [cosine, row] : near) {
        const std::string word = case_folded(options_.words[row - 1]);
        if (const auto term = knowledge_->term(word); term && !is_stop_word(word))
          terms[own[i]].push_back(*term);
      }
    }
  }
  return terms;
}

/// Adds the edges of one document's graphs.
class WordGraphs::Builder {
 public:
  Builder(const WordGraphs& owner, const Document& document, const std::vector<int>& rows)
      : owner_(owner), similar_(owner.similar_terms(rows)) {
    for (int entity = 0; owner.coreference_ >= 0 && entity < std::ssize(document.entities); ++entity) {
      for (const Mention& mention : document.entities[entity].mentions)
        mention_ends_.emplace(document.words[mention.last].span.end, entity);
    }
  }

  void add_coreference(const std::vector<PlainWord>& words, WordGraph& graph) const {
    std::map<int, int> latest;
    for (int word = 0; word < std::ssize(words); ++word) {
      const Span span = words[word].span;
      for (auto end = mention_ends_.upper_bound(span.start);
           end != mention_ends_.end() && end->first <= span.end; ++end) {
        const int before = std::exchange(latest.try_emplace(end->second, word).first->second, word);
        if (before < word) graph.edges.push_back({before, word, owner_.coreference_});
      }
    }
  }

  void add_knowledge(const std::vector<PlainWord>& words, WordGraph& graph) const {
    std::unordered_map<int, std::vector<nn::Range>> places;
    for (int last = 0; last < std::ssize(words); ++last) {
      std::string phrase;
      bool content = false;
      for (int first = last; first > last - longest_phrase && !words[first].text.empty(); --first) {
        const std::string word = case_folded(words[first].text);
        phrase.insert(0, first == last ? word : word + '_');
        content = content || !is_stop_word(word);
        if (const auto term = content ? owner_.knowledge_->term(phrase) : std::nullopt)
          places[*term].push_back({first, last + 1});
        if (first < last || !content || !similar_.contains(graph.words[last])) continue;
        for (const int term : similar_.at(graph.words[last])) places[term].push_back({last, last + 1});
      }
    }
    std::set<WordGraph::Edge> edges;
    for (const auto& [term, sources] : places) {
      for (const auto [relation, to] : owner_.knowledge_->edges_from(term)) {
        if (const auto targets = places.find(to); targets != places.end())
          join(sources, targets->second, owner_.labels_[relation], edges);
      }
    }
    graph.edges.insert(graph.edges.end(), edges.begin(), edges.end());
  }

 private:
  /// A phrase is joined at its last word.
  static void join(std::span<const nn::Range> sources, std::span<const nn::Range> targets,
                   std::array<int, 2> labels, std::set<WordGraph::Edge>& edges) {
    for (const nn::Range from : sources) {
      for (const nn::Range to : targets) {
        if (from.end <= to.start && labels[0] >= 0) edges.insert({from.end - 1, to.end - 1, labels[0]});
        if (to.end <= from.start && labels[1] >= 0) edges.insert({to.end - 1, from.end - 1, labels[1]});
      }
    }
  }

  const WordGraphs& owner_;
  std::unordered_map<int, std::vector<int>> similar_;
  std::multimap<std::size_t, int> mention_ends_;
};

std::vector<WordGraph> WordGraphs::operator()(const Document& document, Threads& threads) const {
  std::vector<WordGraph> graphs(document.relations.size());
  std::vector<std::vector<PlainWord>> words(graphs.size());
  std::set<int> rows;
  WordCutter cut;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    words[i] = cut(document, document.relations[i], graphs[i].second);
    for (const PlainWord& word : words[i]) rows.insert(graphs[i].words.emplace_back(row_of(word.text)));
  }
  rows.erase(0);
  const Builder builder(*this, document, {rows.begin(), rows.end()});
  threads.for_each(graphs.size(), [&](std::size_t i) {
    builder.add_coreference(words[i], graphs[i]);
    if (knowledge_) builder.add_knowledge(words[i], graphs[i]);
  });
  return graphs;
}

}  // namespace danwa::relations
