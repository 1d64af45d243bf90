#pragma once

#include "bundle/bundle.h"

namespace danwa::train {

/// Moves the mean of each norm's output into the biases of the layers that read it. The encoder computes the
/// same function, and its matrices do not change. But a few features of an encoder like RoBERTa are nearly
/// constant and tens of times as large as the rest, and without them int8 inputs have half the error.
void recentre(Bundle& encoder);

}  // namespace danwa::train
