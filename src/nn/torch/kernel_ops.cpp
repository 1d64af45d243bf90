#include "nn/torch/kernel_ops.h"

#include <algorithm>
#include <array>

#include "nn/cpu/gru.h"

namespace danwa::nn {
namespace {

/// An attention's inputs, cut into work for the threads.
struct AttentionWork {
  at::Tensor queries;
  at::Tensor memory;
  Heads heads;
  std::vector<Range> seen_by;

  void for_each_part(const std::function<void(const cpu::AttentionPart&)>& body) const {
    const std::vector<AttentionGroup> groups = groups_of(seen_by);
    in_parallel(heads.keys, 1, [&](int first, int end) {
      for (const AttentionGroup& group : groups) {
        body({view_of(queries), view_of(memory), heads, seen_by, group, {first, end}});
      }
    });
  }
};

/// SplitMix64: bits that depend on a number alone, so that a mask need not be kept.
std::uint64_t scrambled(std::uint64_t number) {
  number *= 0x9E3779B97F4A7C15;
  number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9;
  number = (number ^ number >> 27) * 0x94D049BB133111EB;
  return number ^ number >> 31;
}

at::Tensor dropped(const at::Tensor& x, float rate, std::uint64_t seed) {
  at::Tensor y = fresh(x.size(0), x.size(1));
  const float* in = x.data_ptr<float>();
  auto* out = y.data_ptr<float>();
  const auto least = static_cast<std::uint16_t>(rate * 65536);
  const std::array<float, 2> factors = {0, 1 / (1 - rate)};
  const std::int64_t size = x.numel();
  for (std::int64_t at = 0; at < size;) {
    std::uint64_t bits = scrambled(seed + at);
    for (const std::int64_t end = std::min(size, at + 4); at < end; ++at, bits >>= 16) {
      out[at] = in[at] * factors[static_cast<std::uint16_t>(bits) >= least];
    }
  }
  return y;
}

}  // namespace

at::Tensor kernel_attention(const at::Tensor& queries, const at::Tensor& memory, const Heads& heads,
                            std::span<const Range> seen_by) {
  const cpu::Kernels* kernels = &chosen_kernels();
  const bool apart = memory.defined();
  AttentionWork work{queries, apart ? memory : queries, heads, {seen_by.begin(), seen_by.end()}};
  at::Tensor y = fresh(queries.size(0), heads.count * heads.width);
  cpu::Matrix out = view_of(y);
  work.for_each_part([&](const cpu::AttentionPart& part) { kernels->attention(part, out); });
  return recorded(y, {queries, memory}, [kernels, apart, work = std::move(work)](const at::Tensor& gradient) {
    const auto like = [](const at::Tensor& x) { return fresh(x.size(0), x.size(1)); };
    const at::Tensor of_queries = apart ? like(work.queries).zero_() : like(work.queries);
    const at::Tensor of_memory = apart ? like(work.memory).zero_() : at::Tensor();
    cpu::Matrix first = view_of(of_queries);
    cpu::Matrix second = view_of(apart ? of_memory : of_queries);
    work.for_each_part([&](const cpu::AttentionPart& part) {
      kernels->attention_backward(part, {view_of(gradient), first, second});
    });
    return std::vector{of_queries, of_memory};
  });
}

at::Tensor kernel_lstm(const at::Tensor& gates, const at::Tensor& recurrent, const Steps& steps) {
  const cpu::Kernels* kernels = &chosen_kernels();
  const int width = static_cast<int>(recurrent.size(1));
  const at::Tensor sums = gates.detach().clone();
  const at::Tensor hidden_before = fresh(gates.size(0), width).zero_();
  const at::Tensor cell_before = hidden_before.clone();
  const at::Tensor y = fresh(gates.size(0), width);
  const cpu::Matrix turned = kernels->transposed(view_of(recurrent));
  const cpu::Matrix cell(1, width);
  for (int step = 0; step < steps.count(); ++step) {
    const int first = steps.starts[step];
    const int size = steps.size(step);
    const int going_on = step + 1 < steps.count() ? steps.size(step + 1) : 0;
    kernels->general_product(strided(hidden_before).part(first, size),
                             {turned.first, width, 4 * width, turned.stride}, strided(sums).part(first, size),
                             true);
    for (int row = first; row < first + size; ++row) {
      std::copy_n(view_of(cell_before).row(row), width, cell.first);
      kernels->lstm_cell(view_of(sums).row(row), width, cell.first, view_of(y).row(row));
      if (row - first >= going_on) continue;
      std::copy_n(cell.first, width, view_of(cell_before).row(row + size));
      std::copy_n(view_of(y).row(row), width, view_of(hidden_before).row(row + size));
    }
  }
  return recorded(y, {gates, recurrent}, [=](const at::Tensor& gradient) {
    const at::Tensor of_hidden = gradient.clone();
    const at::Tensor of_cells = fresh(std::ssize(steps.order), width).zero_();
    for (int step = steps.count() - 1; step >= 0; --step) {
      const int first = steps.starts[step];
      const int size = steps.size(step);
      for (int row = first; row < first + size; ++row) {
        kernels->lstm_cell_backward(view_of(sums).row(row), width, view_of(cell_before).row(row),
                                    view_of(of_hidden).row(row), view_of(of_cells).row(row - first));
      }
      if (step == 0) break;
      kernels->general_product(strided(sums).part(first, size), strided(recurrent),
                               strided(of_hidden).part(steps.starts[step - 1], size), true);
    }
    return std::vector{sums, float_product(sums.t(), hidden_before)};
  });
}

at::Tensor kernel_gru(const at::Tensor& gates, const at::Tensor& recurrent, int chain, const Steps& steps,
                      std::span<const Link> links) {
  const at::Tensor y = fresh(gates.size(0), recurrent.size(0));
  const auto pass = std::make_shared<cpu::GruPass>(chosen_kernels(), strided(gates), strided(recurrent),
                                                   chain, steps, links, strided(y));
  return recorded(y, {gates, recurrent}, [pass, recurrent](const at::Tensor& gradient) {
    std::vector gradients = {fresh(gradient.size(0), recurrent.size(1)),
                             fresh(recurrent.size(0), recurrent.size(1)).zero_()};
    pass->backward(strided(gradient.clone()), strided(gradients[0]), strided(gradients[1]));
    return gradients;
  });
}

at::Tensor kernel_gather_sum(std::span<const Gather> terms, const std::vector<at::Tensor>& tables) {
  const cpu::Kernels* kernels = &chosen_kernels();
  std::vector<cpu::Matrix> views;
  views.reserve(tables.size());
  for (const at::Tensor& table : tables) views.push_back(view_of(table));
  at::Tensor y = fresh(std::ssize(terms[0].rows), views[0].columns);
  cpu::Matrix out = view_of(y);
  std::vector<const float*> rows(terms.size());
  std::vector<float> factors(terms.size());
  for (int r = 0; r < out.rows; ++r) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
      rows[i] = views[i].row(terms[i].rows[r]);
      factors[i] = terms[i].factor_at(r);
    }
    kernels->weighted_sum(rows.data(), factors.data(), static_cast<int>(rows.size()), out.stride, out.row(r));
  }
  std::vector<Gather> kept(terms.begin(), terms.end());
  std::vector<int> first_uses;  // The terms of one table share a gradient. -1 needs none.
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const auto same =
        std::ranges::find_if(tables, [&](const at::Tensor& other) { return other.is_same(tables[i]); });
    first_uses.push_back(tables[i].requires_grad() ? static_cast<int>(same - tables.begin()) : -1);
    kept[i].table.storage = nullptr;
  }
  return recorded(y, tables, [kernels, kept = std::move(kept), first_uses](const at::Tensor& gradient) {
    const cpu::Matrix given = view_of(gradient);
    std::vector<at::Tensor> gradients(kept.size());
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (first_uses[i] < 0) continue;
      at::Tensor& own = gradients[first_uses[i]];
      if (!own.defined()) own = fresh(kept[i].table.rows, given.columns).zero_();
      const cpu::Matrix sums = view_of(own);
      for (int r = 0; r < given.rows; ++r) {
        float* sum = sums.row(kept[i].rows[r]);
        kernels->weighted_sum(std::array<const float*, 2>{sum, given.row(r)}.data(),
                              std::array{1.0F, kept[i].factor_at(r)}.data(), 2, given.stride, sum);
      }
    }
    return gradients;
  });
}

at::Tensor kernel_dropout(const at::Tensor& x, float rate, std::uint64_t seed) {
  return recorded(dropped(x, rate, scrambled(seed)), {x}, [=](const at::Tensor& gradient) {
    return std::vector{dropped(gradient, rate, scrambled(seed))};
  });
}

}  // namespace danwa::nn
