#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bundle/safetensors.h"

namespace danwa::relations {

/// Labelled edges between terms, in arrays that are used as they lie in a file.
class Knowledge {
 public:
  struct Edge {
    int relation = 0;
    int to = 0;
  };

  /// Reads sources as read_assertions() does. Throws InputError if they hold nothing.
  static Arrays index(const std::vector<std::string>& sources, const std::string& language);

  /// Takes the arrays that index() gave, from among others. Throws ModelError.
  Knowledge(const Arrays& arrays, const std::string& place);

  const std::vector<std::string>& relations() const { return relations_; }
  std::size_t terms() const { return hashes_.bytes.size() / sizeof(std::uint64_t); }
  std::size_t edges() const { return edges_.bytes.size() / sizeof(std::uint32_t); }

  std::optional<int> term(std::string_view spelling) const;
  std::vector<Edge> edges_from(int term) const;

 private:
  std::vector<std::string> relations_;
  Array hashes_;  // Of the terms, sorted; a term's number is its place here.
  Array starts_;  // Of each term's edges, and then their end.
  Array edges_;   // A term's number, then eight bits of the relation's.
};

}  // namespace danwa::relations
