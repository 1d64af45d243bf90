#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <utility>

namespace danwa {

/// A model that is loaded by the first thread to need it.
template <class Model>
class Lazy {
 public:
  explicit Lazy(std::function<Model()> load) : load_(std::move(load)) {}

  const Model& get() {
    const std::lock_guard lock(mutex_);
    return model_ ? *model_ : model_.emplace(load_());
  }

 private:
  std::function<Model()> load_;
  std::mutex mutex_;
  std::optional<Model> model_;
};

}  // namespace danwa
