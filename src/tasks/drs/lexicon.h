#pragma once

#include <string>
#include <vector>

#include "bundle/safetensors.h"

namespace danwa::drs {

/// The lemmas that exist, each with its part of speech: "dog.n". It holds their hashes, so it has about one
/// in 40,000 of all other words too.
class Lexicon {
 public:
  static void store(const std::vector<std::string>& entries, Arrays& arrays);

  /// Empty if the arrays have none.
  explicit Lexicon(const Arrays& arrays);

  bool has(const std::string& lemma, char part) const;

 private:
  std::vector<std::uint32_t> hashes_;
};

}  // namespace danwa::drs
