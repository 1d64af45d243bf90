#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace danwa::train {

struct Call {
  std::string recipe;
  std::vector<std::string> overrides;  ///< KEY=VALUE.
  std::string work;                    ///< For the checkpoint and the float bundle; empty is OUTPUT.run.
  std::string device = "cpu";
  int threads = 0;
  int checkpoint_seconds = 120;
  int max_steps = 0;  ///< If not 0, stop with a checkpoint after this many steps of this call.
};

struct Observer {
  std::function<void(const std::string&)> result;    ///< A line that stays.
  std::function<void(const std::string&)> progress;  ///< A line that replaces the last of its kind.
  std::function<void(std::uint64_t done, std::uint64_t total)> download;
  std::function<bool()> interrupted;  ///< Asked before each step.
};

/// Trains by a recipe, from its checkpoint if there is one, and writes the int8 bundle. With the same thread
/// count on the same CPU, the weights do not depend on where the run was broken off. Returns false if it
/// stopped early, with a checkpoint.
bool run(const Call& call, const Observer& observer);

}  // namespace danwa::train
