#pragma once

#include "bundle/bundle.h"
#include "bundle/hub.h"
#include "train/recipe.h"

namespace danwa::train {

/// What training starts from: the bundle that `start` names, or the pretrained encoder of [encoder].
class Start {
 public:
  /// A network that is not `pretrained` starts from a bundle or from nothing.
  Start(Recipe& recipe, bool pretrained);

  /// Downloads the encoder if need be. An adapter comes with its base, and is trained on as an adapter.
  Bundle load(const HubOptions& options) const;

 private:
  std::string bundle_;
  BaseEncoder base_;
  int layers_ = 0;
  int adapter_rank_ = 0;
};

}  // namespace danwa::train
