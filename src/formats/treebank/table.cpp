#include <array>

#include "formats/treebank/treebank.h"

namespace danwa {

std::span<const Format> treebank_formats() {
  using namespace treebank;
  static constexpr std::array formats = {
      Format{"dis", "dis", read_dis},
      Format{"conllu", "conllu", read_conllu},
  };
  return formats;
}

}  // namespace danwa
