#include "nn/torch/plain_ops.h"

#include <ATen/ops/_thnn_fused_lstm_cell.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>

#include <algorithm>
#include <tuple>

namespace danwa::nn {

// A copy from memory that is not pinned has read it all on returning, so there is no need to wait for a GPU.
at::Tensor uploaded(std::span<const float> values, at::Device device) {
  return at::from_blob(const_cast<float*>(values.data()), {std::ssize(values)}, at::kFloat)
      .to(device, at::kFloat, true, true);
}

at::Tensor uploaded(std::span<const int> values, at::Device device) {
  return at::from_blob(const_cast<int*>(values.data()), {std::ssize(values)}, at::kInt)
      .to(device, at::kLong, true, true);
}

at::Tensor padded_attention(const at::Tensor& queries, const at::Tensor& memory, const Heads& heads,
                            std::span<const Range> seen_by) {
  const std::vector<AttentionGroup> groups = groups_of(seen_by);
  const auto count = std::ssize(groups);
  const auto padded_rows = [&](Range AttentionGroup::*side) {
    int most = 0;
    for (const AttentionGroup& group : groups) most = std::max(most, (group.*side).size());
    std::vector<int> rows;
    for (const AttentionGroup& group : groups) {
      for (int i = 0; i < most; ++i) rows.push_back(i < (group.*side).size() ? (group.*side).start + i : -1);
    }
    return uploaded(rows, queries.device()).view({count, most});
  };
  const at::Tensor query_rows = padded_rows(&AttentionGroup::queries);
  const at::Tensor key_rows = padded_rows(&AttentionGroup::keys);
  const auto by_head = [&](const at::Tensor& x, const at::Tensor& rows, std::int64_t first, int parts) {
    return x.narrow(1, first, parts * heads.width)
        .index_select(0, rows.flatten().clamp_min(0))
        .view({count, -1, parts, heads.width})
        .transpose(1, 2);
  };
  std::optional<at::Tensor> mask;
  if (key_rows.numel() > memory.size(0) || std::ranges::any_of(groups, &AttentionGroup::masked)) {
    std::vector<int> ends = {0, 0};  // Those of padding.
    for (const Range& range : seen_by) ends.insert(ends.end(), {range.start, range.end});
    const auto ranges = uploaded(ends, queries.device())
                            .view({-1, 2})
                            .index_select(0, key_rows.flatten().add(1))
                            .view({count, 1, 1, -1, 2})
                            .unbind(4);
    const at::Tensor query = query_rows.view({count, 1, -1, 1});
    mask = query.ge(ranges[0]).logical_and(query.lt(ranges[1])).logical_or(query.lt(0));
  }
  at::Tensor both = by_head(memory, key_rows, memory.size(1) - 2 * heads.keys * heads.width, 2 * heads.keys);
  // CUDA has no fused kernel for shared keys under a mask.
  if (heads.keys != heads.count) both = both.repeat_interleave(heads.count / heads.keys, 1);
  const auto shared = both.chunk(2, 1);
  const at::Tensor attended = at::scaled_dot_product_attention(by_head(queries, query_rows, 0, heads.count),
                                                               shared[0], shared[1], mask);
  std::vector<int> real;
  for (int group = 0; group < count; ++group) {
    for (int i = 0; i < groups[group].queries.size(); ++i)
      real.push_back(group * static_cast<int>(query_rows.size(1)) + i);
  }
  return attended.transpose(1, 2)
      .reshape({query_rows.numel(), -1})
      .index_select(0, uploaded(real, queries.device()));
}

at::Tensor stepped_lstm(const at::Tensor& gates, const at::Tensor& recurrent, const Steps& steps,
                        at::Tensor* state) {
  const at::Tensor order = uploaded(steps.order, gates.device());
  const at::Tensor last = state != nullptr && state->defined()
                              ? state->index_select(0, order)
                              : at::zeros({order.numel(), 2 * recurrent.size(1)}, gates.options());
  std::vector<std::int64_t> sizes(steps.count());
  for (int step = 0; step < steps.count(); ++step) sizes[step] = steps.size(step);
  std::vector<at::Tensor> now = last.chunk(2, 1);
  const at::Tensor weights = recurrent.t();
  std::vector<at::Tensor> states;
  for (const at::Tensor& input : gates.split_with_sizes(sizes)) {
    const std::int64_t size = input.size(0);
    for (at::Tensor& part : now) {
      if (part.size(0) > size) part = part.narrow(0, 0, size);
    }
    const at::Tensor carried = now[0].mm(weights);
    if (input.is_cuda()) {
      std::tie(now[0], now[1], std::ignore) = at::_thnn_fused_lstm_cell(input, carried, now[1]);
    } else {
      const auto gate = input.add(carried).chunk(4, 1);
      now[1] = gate[1].sigmoid().mul(now[1]).addcmul(gate[0].sigmoid(), gate[2].tanh());
      now[0] = gate[3].sigmoid().mul(now[1].tanh());
    }
    states.push_back(now[0]);
    if (state != nullptr) last.narrow(0, 0, size).copy_(at::cat(now, 1));
  }
  if (state != nullptr) *state = last.index_select(0, order.argsort());
  return at::cat(states);
}

std::function<at::Tensor()> nf4_widener(Nf4 base, int rows, at::Device device, at::ScalarType type) {
  const at::Tensor codes = at::from_blob(base.codes.data(), {std::ssize(base.codes)}, at::kByte)
                               .to(device, at::kByte, false, true);
  return [codes, rows, size = base.size, scales = uploaded(base.scales, device),
          levels = uploaded(Nf4::levels, device), type] {
    const at::Tensor halves =
        at::stack({codes.bitwise_and(15), codes.bitwise_right_shift(4)}, 1).flatten().to(at::kInt);
    const at::Tensor blocks = levels.index_select(0, halves).view({-1, Nf4::block}).mul(scales.unsqueeze(1));
    return blocks.flatten().narrow(0, 0, size).view({rows, -1}).to(type);
  };
}

}  // namespace danwa::nn
