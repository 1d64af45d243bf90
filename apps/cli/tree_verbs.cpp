#include "cli/tree_verbs.h"

#include "base/lazy.h"
#include "tasks/needs.h"

namespace danwa::cli {

int write_from_trees(const Arguments& arguments, const OutputKind& kind, const Render& render) {
  Arguments shared = arguments;
  shared.parser.budget = std::make_shared<Threads>(arguments.parser.threads);
  const ParserOptions options = model_options(shared);
  Lazy<Parser> parser([&] { return Parser(options); });
  return write_outputs(arguments, kind, *shared.parser.budget, [&](Document& document, Losses& losses) {
    if (lacks_tree(document)) parser.get().parse(document);
    return render(document, losses);
  });
}

}  // namespace danwa::cli
