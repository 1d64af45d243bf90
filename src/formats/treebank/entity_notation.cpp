#include "formats/treebank/entity_notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "danwa/error.h"
#include "doc/words.h"

namespace danwa::treebank {
namespace {

// How many mentions may lie over the average word where their heads have to be searched for.
constexpr std::size_t max_mention_depth = 100;

struct EntityFields {
  std::string_view label, type, head;
};

EntityFields entity_fields(std::string_view mark, std::string_view names) {
  if (names.empty()) {
    // Before the declaration came in, GUM wrote `person-1`.
    std::string_view rest = mark;
    const bool type_first = !number_in(take_until(rest, '-')) && number_in(take_until(rest, '-'));
    names = type_first ? "etype-eid" : written_entity_fields;
  }
  EntityFields fields;
  while (!names.empty() && !mark.empty()) {
    const std::string_view name = take_until(names, '-');
    const std::string_view value = take_until(mark, '-');
    if (name == "eid" || name == "GRP") fields.label = value;
    if (name == "etype" || name == "entity") fields.type = value;
    if (name == "head") fields.head = value;
  }
  return fields;
}

// The newest of the values with this key is taken out.
template <class Map>
std::optional<typename Map::mapped_type> take_newest(Map& map, const typename Map::key_type& key) {
  auto found = map.upper_bound(key);
  if (found == map.begin() || (--found)->first != key) return std::nullopt;
  return std::move(map.extract(found).mapped());
}

struct WordMarks {
  std::vector<std::pair<int, std::string>> opening, closing;  // With the mention's length.
  std::string whole;
};

// The longest mention opens first and closes last. No closing mark may follow an opening one, as the two
// would run together.
std::string joined_marks(WordMarks& marks) {
  std::ranges::stable_sort(marks.opening, std::greater(), &std::pair<int, std::string>::first);
  std::ranges::reverse(marks.closing);
  std::ranges::stable_sort(marks.closing, std::less(), &std::pair<int, std::string>::first);
  std::string text;
  for (const auto& mark : marks.closing) text += mark.second;
  for (const auto& mark : marks.opening) text += mark.second;
  return marks.opening.empty() ? marks.whole + text : text + marks.whole;
}

std::string entity_name(std::string name) {
  const auto reserved = [](unsigned char c) {
    return c <= ' ' || std::string_view("-()[]|=").find(static_cast<char>(c)) != std::string_view::npos;
  };
  std::ranges::replace_if(name, reserved, '_');
  return name;
}

}  // namespace

std::vector<std::string> entity_marks(Target& target) {
  const Document& document = target.document();
  const std::string prefix = entity_name(document.id) + (document.id.empty() ? "e" : ".e");
  std::map<int, WordMarks> by_word;
  for (std::size_t index = 0; index < document.entities.size(); ++index) {
    const Entity& entity = document.entities[index];
    const std::string id = prefix + std::to_string(index + 1);
    const std::string type = entity_name(entity.type);
    if (type != entity.type) target.lose("name(s) with a reserved character (written with _)");
    std::vector<Mention> mentions = entity.mentions;
    std::ranges::sort(mentions, {}, [](Mention mention) { return std::pair(mention.first, -mention.last); });
    std::vector<int> open_until;
    for (const auto [first, last, head] : mentions) {
      while (!open_until.empty() && open_until.back() <= first) open_until.pop_back();
      if (!open_until.empty() && open_until.back() < last) {
        target.lose("mention(s) across another of the same entity");
        continue;
      }
      open_until.push_back(last);
      std::string opening = fmt::format("({}-{}-{}", id, type, head - first + 1);
      if (first == last) {
        by_word[first].whole += opening + ')';
      } else {
        by_word[first].opening.emplace_back(last - first, std::move(opening));
        by_word[last].closing.emplace_back(last - first, id + ')');
      }
    }
  }
  std::vector<std::string> marks(target.words().all().size());
  for (auto& [word, own] : by_word) marks[word] = joined_marks(own);
  return marks;
}

void EntityReader::add_node(bool is_word, std::string_view marks, std::string_view fields) {
  words_before_.push_back(words_before_.back() + (is_word ? 1 : 0));
  // Some treebanks keep the tags of named entities under the same key.
  if (marks.find_first_of("()") == std::string_view::npos) return;
  while (!marks.empty()) {
    const bool opens = marks.starts_with('(');
    marks.remove_prefix(opens ? 1 : 0);
    const std::string_view mark = marks.substr(0, marks.find_first_of("()"));
    marks.remove_prefix(mark.size());
    const bool closes = marks.starts_with(')');
    marks.remove_prefix(closes ? 1 : 0);
    if (opens) open(mark, fields);
    if (closes) close(mark, fields);
    if (!opens && !closes)
      source_.fail(mark.data(), in_quotes(mark) + " neither opens nor closes a mention; add its bracket");
  }
}

void EntityReader::open(std::string_view mark, std::string_view fields) {
  const auto [label, type, head] = entity_fields(mark, fields);
  if (label.empty())
    source_.fail(mark.data(), "a mention names no entity; put its id where global.Entity says");
  const int entity = numbers_.emplace(label.substr(0, label.find('[')), entities_.size()).first->second;
  if (entity == std::ssize(entities_)) entities_.emplace_back();
  if (entities_[entity].type.empty()) entities_[entity].type = type;
  const int node = static_cast<int>(words_before_.size()) - 2;
  open_.emplace(label, Draft{mark.data(), entity, number_in(head).value_or(0), {{node, node}}});
}

void EntityReader::close(std::string_view mark, std::string_view fields) {
  std::string_view label =
      mark.find('-') == std::string_view::npos ? mark : entity_fields(mark, fields).label;
  std::optional<Draft> draft = take_newest(open_, label);
  if (!draft) source_.fail(mark.data(), fmt::format("{} closes no open mention; open one", in_quotes(mark)));
  draft->parts.back().second = static_cast<int>(words_before_.size()) - 2;
  take_until(label, '[');
  const int part = number_in(take_until(label, '/')).value_or(1);
  const int parts = number_in(take_until(label, ']')).value_or(1);
  if (part > 1) {
    const std::pair<int, int> nodes = draft->parts.back();
    draft = take_newest(waiting_, {draft->entity, part});
    if (!draft) source_.fail(mark.data(), "the part before this one of the mention is missing; add it");
    draft->parts.push_back(nodes);
  }
  if (part < parts) {
    const std::pair next(draft->entity, part + 1);
    waiting_.emplace(next, std::move(*draft));
  } else {
    closed_.push_back(std::move(*draft));
  }
}

int EntityReader::stated_head(const Draft& draft) const {
  if (draft.head == 0) return no_head;
  int left = draft.head - 1;
  for (const auto& [first, last] : draft.parts) {
    if (left <= last - first) {
      const int word = words_before_[first + left];
      return words_before_[first + left + 1] > word ? word : no_head;
    }
    left -= last - first + 1;
  }
  source_.fail(
      draft.place,
      fmt::format("this mention's head is its word {}, which it lacks; correct the number", draft.head));
}

std::vector<Entity> EntityReader::finish(const std::vector<Word>& words) {
  if (!open_.empty()) {
    source_.fail(open_.begin()->second.place, "this mention is never closed; the file may be cut off");
  }
  if (!waiting_.empty()) {
    source_.fail(waiting_.begin()->second.place, "a later part of this mention is missing; add it");
  }
  std::size_t searched = 0;
  for (const Draft& draft : closed_) {
    const int first = words_before_[std::ranges::min(draft.parts).first];
    const int last = words_before_[draft.parts.back().second + 1] - 1;
    if (last < first) continue;
    int head = stated_head(draft);
    if (head == no_head && (searched += last - first + 1) > max_mention_depth * words.size()) {
      throw LimitError(fmt::format("{}: mentions without heads lie more than {} deep; state their heads",
                                   source_.name, max_mention_depth));
    }
    if (head == no_head) head = head_of(words, first, last);
    entities_[draft.entity].mentions.push_back({first, last, head});
  }
  sort_entities(entities_);
  return std::move(entities_);
}

}  // namespace danwa::treebank
