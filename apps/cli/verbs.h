#pragma once

#include "cli/command.h"

namespace danwa::cli {

// Each declares its verb below `root`; add_parse also declares `segment`.
void add_parse(Command& root);
void add_convert(Command& root);
void add_chunk(Command& root);
void add_summarize(Command& root);
void add_graph(Command& root);
void add_relations(Command& root);
void add_drs(Command& root);
void add_knowledge(Command& root);
void add_answer(Command& root);
void add_eval(Command& root);
void add_eval_answers(Command& eval);
void add_eval_drs(Command& eval);
void add_check(Command& root);
void add_positions(Command& root);
void add_agree(Command& root);
void add_stats(Command& root);
void add_serve(Command& root);
void add_train(Command& root);
void add_model(Command& root);

void add_verbs(Command& root);

}  // namespace danwa::cli
