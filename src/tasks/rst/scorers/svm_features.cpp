#include "tasks/rst/scorers/svm_features.h"

#include <xxhash.h>

#include <algorithm>

#include "base/characters.h"
#include "doc/words.h"

namespace danwa::rst {
namespace {

constexpr std::size_t most_lemmas = 32;  // Of one EDU, so that a state takes constant time.

std::uint64_t hash_of(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

/// Gives each feature template a number of its own, by its turn. Stored models depend on the order.
class FeatureList {
 public:
  FeatureList(int bits, std::uint64_t first_template) : bits_(bits), turn_(first_template) {}

  template <class... Parts>
  void add(Parts... parts) {
    ++turn_;
    add_again(parts...);
  }
  /// Another value of the last template.
  template <class... Parts>
  void add_again(Parts... parts) {
    const std::array<std::uint64_t, 1 + sizeof...(parts)> words = {turn_,
                                                                   static_cast<std::uint64_t>(parts)...};
    features.push_back(static_cast<int>(XXH3_64bits(words.data(), sizeof words) >> (64 - bits_)));
  }

  std::vector<int> features;

 private:
  int bits_;
  std::uint64_t turn_;
};

}  // namespace

SvmFeatures::SvmFeatures(const Document& document, int bits)
    : organisation_(levels_of(document)), bits_(bits) {
  const std::vector<Word>& words = document.words;
  const auto words_before = [&](std::size_t byte) {
    return static_cast<int>(
        std::ranges::lower_bound(words, byte, {}, [](const Word& word) { return word.span.start; }) -
        words.begin());
  };
  for (const Span& span : document.edus) {
    Edu& edu = edus_.emplace_back();
    const int first = words_before(span.start);
    const int last = words_before(span.end) - 1;
    if (last < first) continue;
    const auto form = [&](int i) {
      return hash_of(lower_case(form_of(document, words[std::clamp(i, first, last)])));
    };
    const auto tag = [&](int i) {
      const Word& word = words[std::clamp(i, first, last)];
      return hash_of(word.xpos.empty() ? word.upos : word.xpos);
    };
    edu.ends = {form(first),    form(first + 1), tag(first),    tag(first + 1), form(last),
                form(last - 1), tag(last),       tag(last - 1), form(first + 2)};
    const int top = head_of(words, first, last);
    const int above = words[top].head;
    edu.head = {hash_of(words[top].lemma), tag(top), hash_of(words[top].relation),
                above == no_head ? 0 : hash_of(words[above].lemma)};
    if (above != no_head) {
      edu.head_edu = static_cast<int>(
                         std::ranges::upper_bound(document.edus, words[above].span.start, {}, &Span::start) -
                         document.edus.begin()) -
                     1;
    }
    for (int i = first; i <= last && edu.lemmas.size() < most_lemmas; ++i)
      edu.lemmas.push_back(hash_of(words[i].lemma));
  }
}

SvmFeatures::Subtree SvmFeatures::subtree(int start, int end) const {
  return end - start == 1 ? Subtree{start} : joined_.at({start, end});
}

void SvmFeatures::join(Split state, Nuclearity nuclearity) {
  const Subtree left = subtree(state.start, state.cut);
  const Subtree right = subtree(state.cut, state.end);
  joined_[{state.start, state.end}] = {nuclearity == Nuclearity::sn ? right.nucleus : left.nucleus,
                                       nuclearity, 1 + std::max(left.height, right.height)};
}

int SvmFeatures::classifier_of(Split node) const { return std::min(organisation_.features(node)[1], 2); }

std::vector<int> SvmFeatures::of_state(Split state) const {
  FeatureList list(bits_, 0);
  const auto place = organisation_.features(state);
  const int cut_level = place[1];
  const int end_level = place[2];
  list.add(0);
  for (const int value : place) {
    list.add(value);
    list.add(value, cut_level, end_level);
  }
  list.add(place[4], place[7], cut_level);
  list.add(place[0], cut_level, end_level, place[3]);
  const std::array bounds = {state.start, state.cut, state.end, state.end + 1};
  std::array<const Edu*, 3> nuclei = {};
  for (std::size_t item = 0; item < nuclei.size() && bounds[item] < std::ssize(edus_); ++item) {
    const Subtree own = subtree(bounds[item], bounds[item + 1]);
    const auto& opening = edus_[bounds[item]].ends;
    const auto& closing = edus_[bounds[item + 1] - 1].ends;
    const Edu& nucleus = *(nuclei[item] = &edus_[own.nucleus]);
    list.add(own.nuclearity, std::min(own.height, 3));
    for (int i = 0; i < 4; i += 2) {
      list.add(opening[i]);
      list.add(opening[i], opening[i + 1]);
      list.add(opening[i], place[item]);
      list.add(closing[4 + i]);
      list.add(closing[4 + i], closing[5 + i]);
    }
    list.add(opening[0], opening[1], opening[8]);
    list.add(nucleus.ends[0]);
    for (const Hash part : nucleus.head) list.add(part);
    // Which item holds the word that this one hangs on.
    const auto governor =
        nucleus.head_edu < 0 ? -1 : std::ranges::upper_bound(bounds, nucleus.head_edu) - bounds.begin();
    list.add(governor, cut_level, end_level);
    list.add(governor, nucleus.head[2]);
    if (item == 0) continue;
    const Edu& before = *nuclei[item - 1];
    list.add(before.head[1], nucleus.head[1]);
    list.add(before.head[2], nucleus.head[2]);
    list.add(before.ends[0], nucleus.ends[0]);
    const auto shared = std::ranges::count_if(
        nucleus.lemmas, [&](Hash lemma) { return std::ranges::count(before.lemmas, lemma) > 0; });
    list.add(length_bucket(static_cast<int>(shared)), place[item]);
  }
  return std::move(list.features);
}

std::vector<int> SvmFeatures::of_node(Split node) const {
  constexpr std::uint64_t first_template = 1000;
  FeatureList list(bits_, first_template);
  list.features = of_state(node);
  const Subtree whole = subtree(node.start, node.end);
  list.add(whole.nuclearity);
  list.add(whole.nuclearity, length_bucket(whole.height));
  list.add(whole.nuclearity, node.start == 0, node.end == std::ssize(edus_));
  for (const auto& [start, end] : {std::pair(node.start, node.cut), std::pair(node.cut, node.end)}) {
    const Edu& nucleus = edus_[subtree(start, end).nucleus];
    list.add(whole.nuclearity, edus_[start].ends[0]);
    list.add(whole.nuclearity, nucleus.head[0]);
    list.add(whole.nuclearity, nucleus.head[2]);
    for (const Hash lemma : nucleus.lemmas) list.add_again(lemma);
  }
  return std::move(list.features);
}

}  // namespace danwa::rst
