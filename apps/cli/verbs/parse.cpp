#include <memory>

#include "cli/options.h"
#include "cli/verbs.h"

namespace danwa::cli {
namespace {

void add_annotating_verb(Command verb, const std::string& default_format,
                         void (Parser::*annotate)(Document&) const) {
  auto args = std::make_shared<Arguments>();
  add_input_options(verb, *args);
  add_format_option(verb, *args, default_format);
  add_output_options(verb, *args);
  add_model_options(verb, *args);
  verb.action([args, annotate] {
    const Parser parser = load_parser(*args);
    return write_documents(*args, parser.threads(),
                           [&](Document& document, Losses&) { (parser.*annotate)(document); });
  });
}

}  // namespace

void add_parse(Command& root) {
  add_annotating_verb(
      root.verb("parse", "Give each text its RST tree", "danwa parse notes/ --to rs3 -o trees/"), "tree",
      &Parser::parse);
  add_annotating_verb(
      root.verb("segment", "Cut each text into EDUs, without a tree", "danwa segment note.txt"), "edus",
      &Parser::segment);
}

}  // namespace danwa::cli
