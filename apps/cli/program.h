#pragma once

#include <memory>

#include "danwa/parser.h"
#include "train/trainer.h"

namespace danwa::cli {

// What needs LibTorch. danwa-torch does these things; danwa, which must start in milliseconds and run without
// LibTorch, replaces itself with danwa-torch and the same arguments.

std::shared_ptr<const nn::Backend> cuda_backend();
bool run_training(const train::Call& call, const train::Observer& observer);

}  // namespace danwa::cli
