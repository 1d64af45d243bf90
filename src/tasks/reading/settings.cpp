#include "tasks/reading/settings.h"

#include "nn/sizes.h"

namespace danwa::reading {
namespace {

constexpr const char* architecture = "graph-reader";
constexpr int architecture_version = 1;

}  // namespace

Settings Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, architecture_version, place);
  Settings settings{manifest.encoder, nn::sizes_in<Sizes>(manifest, size_fields, place),
                    static_cast<Encoding>(nn::chosen_label(manifest, "encoding", encoding_names, place)),
                    static_cast<GraphLayer>(nn::chosen_label(manifest, "layer", graph_layer_names, place)),
                    static_cast<Fusion>(nn::chosen_label(manifest, "fusion", fusion_names, place))};
  for (const std::string& family : nn::labels_of_kind(manifest, "without"))
    settings.graph.without.merge(edge_families_in(family));
  settings.edge_types = nn::required_labels(manifest, "edge", place);
  nn::require_rule(settings.sizes.node % 16 == 0 && settings.sizes.node % settings.sizes.bases == 0, place,
                   R"(the size "node" must be a multiple of 16 and of "bases")");
  nn::require_rule(settings.graph.has(EdgeFamily::mini_hub) || !settings.graph.has(EdgeFamily::rst), place,
                   "rst edges need the mini_hub ones, which start their nodes");
  return settings;
}

void Settings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, architecture, architecture_version, sizes, size_fields);
  nn::add_labels(manifest, "encoding", {encoding_names[static_cast<int>(encoding)]});
  nn::add_labels(manifest, "layer", {graph_layer_names[static_cast<int>(layer)]});
  nn::add_labels(manifest, "fusion", {fusion_names[static_cast<int>(fusion)]});
  for (const EdgeFamily family : graph.without) {
    nn::add_labels(manifest, "without", {std::string(edge_family_names[static_cast<int>(family)])});
  }
  nn::add_labels(manifest, "edge", edge_types);
}

}  // namespace danwa::reading
