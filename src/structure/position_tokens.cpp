#include "structure/position_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <span>

#include "base/characters.h"
#include "danwa/error.h"
#include "doc/words.h"
#include "formats/drs/common.h"
#include "formats/drs/signature.h"

namespace danwa::drs {
namespace {

using Positions = std::vector<int>;

// The most words from a verb to its particle.
constexpr int longest_gap = 8;
// Every word is tried for every clause.
constexpr std::ptrdiff_t most_words = 2000;

/// The roles whose values have a fixed shape. In a dummy, 0 stands where a digit must.
constexpr auto shaped_roles = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"DayOfMonth", "00"}, {"MonthOfYear", "00"}, {"YearOfCentury", "0000"}, {"ClockTime", "00:00"}});

std::string_view dummy_for(std::string_view role) {
  for (const auto& [name, dummy] : shaped_roles) {
    if (name == role) return dummy;
  }
  return role == "Quantity" ? "0" : "unknown";
}

bool fits(std::string_view role, std::string_view value) {
  if (value.empty() || value.find('"') != std::string_view::npos) return false;
  const auto as_dummy = [](char letter) { return letter >= '0' && letter <= '9' ? '0' : letter; };
  if (role == "Quantity") return as_dummy(value[0]) == '0';
  const std::string_view dummy = dummy_for(role);
  return dummy[0] != '0' || std::ranges::equal(value, dummy, {}, as_dummy);
}

/// A field that may hold a position token.
struct Slot {
  std::size_t field = 0;
  char pos = 0;  ///< The part of speech of a concept; 0 for a value.
  std::string role = {};
  std::string text = {};
};

/// Types C and D of the paper's table 2. The constants that stand for no word are left alone.
std::optional<Slot> slot_of(const Fields& fields) {
  const auto found = operator_of(fields);
  if (!found || fields.size() != 4) return std::nullopt;
  if (found->kind == Kind::lexical) return Slot{.field = 1, .pos = fields[2][1], .text = fields[1]};
  const std::string_view value = unquoted(fields[3]);
  if (!is_constant(fields[3]) || is_among(value, "speaker hearer now ? + -")) return std::nullopt;
  return Slot{.field = 3, .role = fields[1], .text = std::string(value)};
}

std::string token_for(const Positions& positions) {
  std::string token = fmt::format("#{}", positions[0]);
  for (std::size_t at = 1; at < positions.size(); ++at)
    token += fmt::format("_{}", positions[at] - positions[at - 1]);
  return token;
}

/// The words of one DRS.
class Sentence {
 public:
  Sentence(const Document& document, const Drs& drs) {
    const auto from = [&](std::size_t offset) {
      return std::ranges::lower_bound(document.words, offset, {},
                                      [](const Word& word) { return word.span.start; });
    };
    words_ = {from(drs.span.start), from(drs.span.end)};
    if (std::ssize(words_) > most_words)
      throw LimitError(
          fmt::format("a DRS has more than {} words; split the text into shorter ones", most_words));
    for (const Word& word : words_) {
      forms_.push_back(with_spaces_as('~', lower_case(form_of(document, word))));
      lemmas_.push_back(word.lemma.empty() ? forms_.back() : with_spaces_as('~', lower_case(word.lemma)));
    }
  }

  int size() const { return static_cast<int>(words_.size()); }
  const std::string& form(int word) const { return forms_[word]; }
  const std::string& lemma(int word) const { return lemmas_[word]; }
  Span span(int word) const { return words_[word].span; }

  /// What the words stand for in this slot. A phrasal verb inflects its first word, a compound its last.
  std::string spell(const Slot& slot, const Positions& positions, const ValueTable& values) const {
    if (slot.pos == 0 && positions.size() == 1) {
      if (const auto listed = values.find({slot.role, form(positions[0])}); listed != values.end())
        return listed->second;
    }
    std::string text;
    for (const int word : positions) {
      const bool inflects = word == (slot.pos == 'v' ? positions.front() : positions.back());
      (text += text.empty() ? "" : "~") += inflects ? base(slot, word) : form(word);
    }
    if (slot.pos != 0) std::ranges::replace(text, '~', '_');
    return text;
  }

  /// The words that spell the slot's text: the first that are not `taken`, else the first.
  std::optional<Positions> find(const Slot& slot, const ValueTable& values,
                                const std::set<int>& taken = {}) const {
    std::optional<Positions> found;
    const auto pieces = 1 + std::ranges::count(slot.text, slot.pos == 0 ? '~' : '_');
    for (int start = 0; start < size(); ++start) {
      for (Positions positions = {start};;) {
        const std::string text = spell(slot, positions, values);
        if (text == slot.text) {
          if (!taken.contains(start)) return positions;
          if (!found) found = positions;
        }
        const int next = std::ssize(positions) < pieces ? continuation(slot, positions, text) : size();
        if (next >= size()) break;
        positions.push_back(next);
      }
    }
    return found;
  }

  /// Nothing if the token points outside the words.
  std::optional<Positions> positions_of(std::string_view token) const {
    Positions positions;
    for (const std::string_view piece : treebank::split_at(token.substr(1), '_')) {
      const std::optional<int> step = treebank::number_in(piece);
      const int from = positions.empty() ? 0 : positions.back();
      if (!step || *step >= size() - from || (*step == 0 && !positions.empty())) return std::nullopt;
      positions.push_back(from + *step);
    }
    return positions;
  }

 private:
  /// A lemma holds for the word's own part of speech: "broken" as an adjective is not "break".
  const std::string& base(const Slot& slot, int word) const {
    const std::string& upos = words_[word].upos;
    if (slot.pos == 0) return slot.role == "Unit" ? lemma(word) : form(word);
    const std::string_view tags = slot.pos == 'n' ? "NOUN PROPN" : slot.pos == 'v' ? "VERB AUX" : "ADJ ADV";
    return upos.empty() || is_among(upos, tags) ? lemma(word) : form(word);
  }

  /// The word to try after `positions`, which spell `text`.
  int continuation(const Slot& slot, const Positions& positions, const std::string& text) const {
    const int last = positions.back();
    if (slot.pos != 'v') return slot.text.starts_with(form(positions[0])[0]) ? last + 1 : size();
    const std::string wanted = slot.text + '_';
    for (int word = last + 1; word < size() && word <= last + longest_gap; ++word) {
      std::string longer = fmt::format("{}_{}_", text, form(word));
      std::ranges::replace(longer, '~', '_');
      if (wanted.starts_with(longer)) return word;
    }
    return size();
  }

  std::span<const Word> words_;
  std::vector<std::string> forms_, lemmas_;
};

/// Calls `visit(sentence, slot)` for each value of each DRS.
template <class Visit>
void for_each_value(const Document& document, Visit visit) {
  for (const Drs& drs : document.drs) {
    const Sentence sentence(document, drs);
    for (const Clause& clause : drs.clauses) {
      if (const auto slot = slot_of(clause.fields); slot && slot->pos == 0) visit(sentence, *slot);
    }
  }
}

}  // namespace

bool is_position_token(std::string_view text) {
  return text.size() > 1 && text[0] == '#' &&
         text.find_first_not_of("0123456789_", 1) == std::string_view::npos;
}

ValueTable learn_values(const Document& train) {
  using Key = ValueTable::key_type;
  std::map<std::string, int> word_counts;
  for (const Word& word : train.words) ++word_counts[with_spaces_as('~', lower_case(form_of(train, word)))];
  std::map<Key, int> value_counts;
  std::map<std::pair<Key, std::string>, int> together;
  for_each_value(train, [&](const Sentence& sentence, const Slot& slot) {
    ++value_counts[{slot.role, slot.text}];
    for (int word = 0; word < sentence.size(); ++word)
      ++together[{{slot.role, slot.text}, sentence.form(word)}];
  });

  // A value votes for the word that spells it, else for one with it as lemma, else for the best by Dice.
  std::map<Key, std::map<std::string, int>> votes;
  std::set<std::pair<Key, std::string>> spelled;
  for_each_value(train, [&](const Sentence& sentence, const Slot& slot) {
    if (const auto found = sentence.find(slot, {})) {
      if (found->size() > 1) return;
      ++votes[{slot.role, sentence.form(found->front())}][slot.text];
      spelled.insert({{slot.role, sentence.form(found->front())}, slot.text});
      return;
    }
    const Key value{slot.role, slot.text};
    double best = 0;
    std::string_view chosen;
    for (int word = 0; word < sentence.size(); ++word) {
      const std::string& form = sentence.form(word);
      const double dice = 2.0 * together[{value, form}] / (value_counts[value] + word_counts[form]);
      const double score = dice + (sentence.lemma(word) == slot.text ? 2 : 0);
      if (score <= best) continue;
      best = score;
      chosen = form;
    }
    if (best > 0) ++votes[{slot.role, std::string(chosen)}][slot.text];
  });

  ValueTable values;
  for (const auto& [key, counts] : votes) {
    const auto winner = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    if (!spelled.contains({key, winner->first})) values[key] = winner->first;
  }
  return values;
}

void insert_positions(Document& document, const ValueTable& values) {
  for (Drs& drs : document.drs) {
    const Sentence sentence(document, drs);
    std::array<std::set<int>, 2> taken;
    for (Clause& clause : drs.clauses) {
      const auto slot = slot_of(clause.fields);
      if (!slot) continue;
      const bool is_value = slot->pos == 0;
      const bool restorable = is_value ? fits(slot->role, slot->text) : is_lemma(slot->text);
      if (const auto found = restorable ? sentence.find(*slot, values, taken[is_value]) : std::nullopt) {
        taken[is_value].insert(found->front());
        clause.fields[slot->field] = is_value ? as_constant(token_for(*found)) : token_for(*found);
      } else if (is_position_token(slot->text)) {
        throw InputError(fmt::format("DRS {} has the position token {} already; restore it first",
                                     &drs - document.drs.data() + 1, treebank::in_quotes(slot->text)));
      }
    }
  }
}

void restore_positions(Document& document, const ValueTable& values) {
  for (Drs& drs : document.drs) {
    const Sentence sentence(document, drs);
    for (Clause& clause : drs.clauses) {
      const auto slot = slot_of(clause.fields);
      if (!slot || !is_position_token(slot->text)) continue;
      const auto positions = sentence.positions_of(slot->text);
      std::string text = positions ? sentence.spell(*slot, *positions, values) : "";
      clause.words.clear();
      if (slot->pos == 0 ? fits(slot->role, text) : is_lemma(text)) {
        for (const int word : *positions) clause.words.push_back(sentence.span(word));
      } else {
        text = dummy_for(slot->role);
      }
      clause.fields[slot->field] = slot->pos == 0 ? as_constant(text) : text;
    }
  }
}

}  // namespace danwa::drs
