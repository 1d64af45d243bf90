#include <array>

#include "formats/treebank/treebank.h"

namespace danwa {

std::span<const Format> treebank_formats() {
  using namespace treebank;
  static constexpr std::array formats = {
      Format{"dis", "dis", read_dis, write_dis},
      Format{"rs3", "rs3", read_rs3, write_rs3},
      Format{"rs4", "rs4", read_rs3, write_rs4},
      Format{"rsd", "rsd", read_rsd, write_rsd},
      Format{"conllu", "conllu", read_conllu, write_conllu, true},
      Format{"tok", "tok", read_tok, write_tok, true},
      Format{"rels", "rels", read_rels, write_rels, true, rels_header},
      Format{"pdtb", "pipe", read_pdtb},
      Format{.name = "conll16", .read = read_conll16},
  };
  return formats;
}

}  // namespace danwa
