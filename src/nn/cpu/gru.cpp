#include "nn/cpu/gru.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace danwa::nn::cpu {
namespace {

float logistic(float x) { return 1 / (1 + std::exp(-x)); }

void add_multiple(float factor, const float* row, int count, float* sum) {
  for (int i = 0; i < count; ++i) sum[i] += factor * row[i];
}

}  // namespace

std::span<const Link> GruPass::links_to(int row) const {
  return {std::ranges::lower_bound(links_, row, {}, &Link::to),
          std::ranges::upper_bound(links_, row, {}, &Link::to)};
}
Strided GruPass::memory(int first, int count) { return {memory_.row(first), count, chain_, memory_.stride}; }
Strided GruPass::sums(int first, int count) { return {sums_.row(first), count, 3 * width_, sums_.stride}; }

GruPass::GruPass(const Kernels& kernels, const Strided& gates, const Strided& recurrent, int chain,
                 Steps steps, std::span<const Link> links, const Strided& states)
    : kernels_(kernels),
      recurrent_(recurrent),
      chain_(chain),
      width_(recurrent.rows),
      steps_(std::move(steps)),
      links_(links.begin(), links.end()),
      memory_(gates.rows, width_),
      sums_(gates.rows, 3 * width_),
      gates_(gates.rows, 3 * width_) {
  std::fill(memory_.row(0), memory_.row(gates.rows), 0.0F);
  for (int step = 0; step < steps_.count(); ++step) {
    const int first = steps_.starts[step];
    const int size = steps_.size(step);
    for (int i = 0; step > 0 && i < size; ++i)
      std::copy_n(states.at(steps_.rows[steps_.starts[step - 1] + i], 0), chain_, memory_.row(first + i));
    kernels_.general_product(memory(first, size), recurrent_.part(0, chain_), sums(first, size), false);
    for (int at = first; at < first + size; ++at) {
      const int row = steps_.rows[at];
      float* const kept = memory_.row(at);
      float* const sum = sums_.row(at);
      for (const Link& link : links_to(row)) {
        for (int column = link.columns.start; column < link.columns.end; ++column) {
          kept[column] = *states.at(link.from, column);
          add_multiple(kept[column], recurrent_.at(column, 0), 3 * width_, sum);
        }
      }
      const float* input = gates.at(row, 0);
      float* const gate = gates_.row(at);
      for (int i = 0; i < 2 * width_; ++i) gate[i] = logistic(input[i] + sum[i]);
      for (int i = 0, last = 2 * width_; i < width_; ++i, ++last) {
        gate[last] = 2 * logistic(2 * (input[last] + gate[i] * sum[last])) - 1;
        *states.at(row, i) = kept[i] + gate[width_ + i] * (gate[last] - kept[i]);
      }
    }
  }
}

void GruPass::backward(const Strided& of_states, const Strided& of_gates, const Strided& of_recurrent) {
  const Matrix of_memory(static_cast<int>(steps_.order.size()), width_);
  const Matrix turned = kernels_.transposed({chain_, 3 * width_, recurrent_.first});
  // The gradients of the sums take their place.
  for (int step = steps_.count() - 1; step >= 0; --step) {
    const int first = steps_.starts[step];
    const int size = steps_.size(step);
    for (int at = first; at < first + size; ++at) {
      const int row = steps_.rows[at];
      const float* kept = memory_.row(at);
      const float* gate = gates_.row(at);
      float* const sum = sums_.row(at);
      float* const of_input = of_gates.at(row, 0);
      float* const of_kept = of_memory.row(at - first);
      for (int i = 0, update = width_, last = 2 * width_; i < width_; ++i, ++update, ++last) {
        const float given = *of_states.at(row, i);
        of_kept[i] = given * (1 - gate[update]);
        of_input[last] = given * gate[update] * (1 - gate[last] * gate[last]);
        sum[update] = of_input[update] = of_kept[i] * gate[update] * (gate[last] - kept[i]);
        sum[i] = of_input[i] = of_input[last] * sum[last] * gate[i] * (1 - gate[i]);
        sum[last] = of_input[last] * gate[i];
      }
      for (const Link& link : links_to(row)) {
        for (int column = link.columns.start; column < link.columns.end; ++column) {
          *of_states.at(link.from, column) +=
              of_kept[column] + kernels_.dot(sum, recurrent_.at(column, 0), 3 * width_);
          add_multiple(kept[column], sum, 3 * width_, of_recurrent.at(column, 0));
        }
      }
    }
    if (step == 0) break;
    kernels_.general_product(sums(first, size), {turned.first, 3 * width_, chain_, turned.stride},
                             {of_memory.first, size, chain_, of_memory.stride}, true);
    for (int i = 0; i < size; ++i)
      add_multiple(1, of_memory.row(i), chain_, of_states.at(steps_.rows[steps_.starts[step - 1] + i], 0));
  }
  kernels_.general_product(memory(0, memory_.rows).turned(), sums(0, sums_.rows),
                           of_recurrent.part(0, chain_), true);
}

}  // namespace danwa::nn::cpu
