#pragma once

#include <array>
#include <utility>

namespace danwa::syntax {

struct Sizes {
  int window = 512;  ///< Tokens that the encoder sees at once, its two special ones included.
  int margin = 32;
  int wide = 512;
  int hidden = 256;
  int narrow = 128;
  int hashes = 8192;  ///< Rows of a table of spellings.
};

/// Their names in manifests and recipes.
inline constexpr std::array<std::pair<const char*, int Sizes::*>, 6> size_fields = {
    {{"window", &Sizes::window},
     {"margin", &Sizes::margin},
     {"wide", &Sizes::wide},
     {"hidden", &Sizes::hidden},
     {"narrow", &Sizes::narrow},
     {"hashes", &Sizes::hashes}}};

}  // namespace danwa::syntax
