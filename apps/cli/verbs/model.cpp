#include <fmt/core.h>

#include "bundle/bundle.h"
#include "cli/status.h"
#include "cli/verbs.h"
#include "nn/adapter.h"

namespace danwa::cli {

void add_model(Command& root) {
  Command verb = root.verb("model", "Show and fetch models", "danwa model list");
  verb.verb("list", "Name each installed model and its folder", "danwa model list").action([] {
    for (const auto& folder : installed_bundles()) {
      print(fmt::format("{}\t{}\n", folder.filename().string(), folder.string()));
    }
    return 0;
  });

  const auto name = std::make_shared<std::string>();
  Command info =
      verb.verb("info", "Check a model's files and print its manifest", "danwa model info default");
  info.argument("MODEL", *name, "An installed model, or a model's folder");
  info.action([name] {
    print(write_manifest(read_bundle(find_bundle(*name)).manifest));
    return 0;
  });

  Command pull = verb.verb("pull", "Download and prepare a model's encoder, so that it runs offline",
                           "danwa model pull accurate");
  pull.argument("MODEL", *name, "An installed model, or a model's folder");
  pull.action([name] {
    Threads threads;
    nn::read_whole_bundle(find_bundle(*name), {.progress = show_download}, threads);
    return 0;
  });
}

}  // namespace danwa::cli
