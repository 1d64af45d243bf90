#include "train/start.h"

#include "nn/adapter.h"
#include "train/recentre.h"

namespace danwa::train {

Start::Start(Recipe& recipe, bool pretrained) : bundle_(recipe.text("start")) {
  if (!bundle_.empty()) {
    if (recipe.has("encoder.name")) recipe.fail("start", "and encoder.name exclude each other; keep one");
    return;
  }
  if (!pretrained) return;
  base_ = {recipe.required_text("encoder.name"), recipe.text("encoder.revision", "main"),
           recipe.text("encoder.sha256")};
  layers_ = recipe.whole("encoder.layers", 0, 1);
  if (recipe.has("encoder.adapter_rank")) adapter_rank_ = recipe.whole("encoder.adapter_rank", 0, 0, 1024);
}

Bundle Start::load(const HubOptions& options) const {
  if (bundle_.empty() && base_.name.empty()) return {{}, {}, "{}", "the new model"};
  if (bundle_.empty()) {
    Bundle base = nn::load_base(base_, layers_, options);
    base.manifest.adapter_rank = adapter_rank_;
    if (adapter_rank_ > 0 && base.manifest.sizes.empty()) recentre(base);
    return base;
  }
  Bundle bundle = read_bundle(find_bundle(bundle_));
  return bundle.manifest.adapter_rank > 0 ? nn::with_base(std::move(bundle), options) : bundle;
}

}  // namespace danwa::train
