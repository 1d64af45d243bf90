#include "cli/tree_verbs.h"

#include <mutex>
#include <optional>

#include "tasks/needs.h"

namespace danwa::cli {

int write_from_trees(const Arguments& arguments, const OutputKind& kind, const Render& render) {
  Arguments shared = arguments;
  shared.parser.budget = std::make_shared<Threads>(arguments.parser.threads);
  std::mutex mutex;
  std::optional<Parser> loaded;
  const auto parser = [&]() -> const Parser& {
    const std::lock_guard lock(mutex);
    return loaded ? *loaded : loaded.emplace(load_parser(shared));
  };
  // Another device means another program, which must start before any input is read.
  if (arguments.device != "cpu") parser();
  return write_outputs(arguments, kind, *shared.parser.budget, [&](Document& document, Losses& losses) {
    if (lacks_tree(document)) parser().parse(document);
    return render(document, losses);
  });
}

}  // namespace danwa::cli
