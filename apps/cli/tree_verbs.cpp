#include "cli/tree_verbs.h"

#include <mutex>
#include <optional>

#include "tasks/needs.h"

namespace danwa::cli {

int write_from_trees(const Arguments& arguments, const OutputKind& kind, const Render& render) {
  Threads threads(arguments.parser.threads);
  return write_outputs(arguments, kind, threads, [&](Document& document, Losses& losses) {
    require_tree(document);
    return render(document, losses);
  });
}

}  // namespace danwa::cli
