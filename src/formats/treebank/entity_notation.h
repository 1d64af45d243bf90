#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/treebank/source.h"
#include "formats/treebank/target.h"

/// Coreference in the last column of CoNLL-U, as CorefUD and GUM write it: `Entity=(e1-person-2` on a
/// mention's first word, and `Entity=e1)` on its last.
namespace danwa::treebank {

/// The `# global.Entity` that goes with entity_marks().
inline constexpr std::string_view written_entity_fields = "eid-etype-head-other";

/// For each word, the value of its `Entity=`, or nothing. CorefUD wants ids to be unique in a file, so they
/// begin with the document's.
std::vector<std::string> entity_marks(Target& target);

/// Gathers one document's entities. A discontinuous mention runs from its first part to its last, and one
/// that has only empty nodes is dropped.
class EntityReader {
 public:
  explicit EntityReader(Source source) : source_(source) {}

  /// Takes each word and empty node in turn. `marks` is the value of its `Entity=`, and `fields` that of
  /// `# global.Entity`; either may be empty.
  void add_node(bool is_word, std::string_view marks, std::string_view fields);

  /// A mention that states no head gets it from the words' tree.
  std::vector<Entity> finish(const std::vector<Word>& words);

 private:
  struct Draft {
    const char* place = nullptr;
    int entity = 0;
    int head = 0;                                 // Counts the nodes of the parts from 1; 0 if not stated.
    std::vector<std::pair<int, int>> parts = {};  // First and last nodes.
  };

  void open(std::string_view mark, std::string_view fields);
  void close(std::string_view mark, std::string_view fields);
  int stated_head(const Draft& draft) const;

  Source source_;
  std::vector<int> words_before_ = {0};  // For each node, and after the last.
  std::map<std::string_view, int> numbers_;
  std::vector<Entity> entities_;
  std::multimap<std::string_view, Draft> open_;        // By label: `e1`, or `e1[2/3]` for a part.
  std::multimap<std::pair<int, int>, Draft> waiting_;  // By entity, and the number of the part to come.
  std::vector<Draft> closed_;
};

}  // namespace danwa::treebank
