#include "cli/verbs.h"

namespace danwa::cli {

void add_verbs(Command& root) {
  for (const auto add : {add_parse, add_convert, add_chunk, add_summarize, add_graph, add_relations, add_drs,
                         add_answer, add_eval, add_stats, add_agree, add_knowledge, add_check, add_positions,
                         add_serve, add_train, add_model}) {
    add(root);
  }
}

}  // namespace danwa::cli
