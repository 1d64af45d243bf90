#pragma once

#include <memory>

#include "base/threads.h"
#include "bundle/bundle.h"
#include "nn/backend.h"

namespace danwa::relations {

/// A model of discourse relations. Any number of threads may call one at once.
class Model {
 public:
  virtual ~Model() = default;

  /// Gives each of the document's relations one sense, in place of those that it has.
  virtual void classify(Document& document, Threads& threads) const = 0;
  /// Replaces the document's relations by those that it finds. The document has EDUs and sentences.
  virtual void find(Document& /*document*/, Threads& /*threads*/) const {}

  bool finds = false;           ///< Whether find() does anything.
  bool needs_entities = false;  ///< Whether classify() looks at them.
};

/// Throws ModelError.
std::unique_ptr<Model> load_model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend);

}  // namespace danwa::relations
