#include "cli/verbs.h"

int main(int argc, char** argv) {
  using namespace danwa::cli;
  return run_program(argc, argv, [](Command& root) {
    add_parse(root);
    add_convert(root);
    add_chunk(root);
    add_summarize(root);
    add_eval(root);
    add_stats(root);
    add_serve(root);
    add_train(root);
    add_model(root);
  });
}
