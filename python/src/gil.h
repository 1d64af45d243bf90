#pragma once

#include <cstddef>
#include <functional>
#include <optional>

namespace danwa::python {

/// Runs `work`, which must not touch Python's objects, while other Python threads run.
void run_without_gil(const std::function<void()>& work);

/// The same on a thread of its own. If a signal handler raises meanwhile, as on Ctrl-C, the work is
/// cancelled and that exception thrown.
void run_interruptibly(const std::function<void()>& work);

template <class Work>
auto without_gil(Work work) {
  std::optional<decltype(work())> result;
  run_without_gil([&] { result = work(); });
  return std::move(result).value();
}

/// For work that takes microseconds on a short text, where winning the GIL back can take milliseconds.
template <class Work>
auto without_gil_if_long(std::size_t bytes, Work work) {
  constexpr std::size_t long_text = 64 << 10;
  return bytes < long_text ? work() : without_gil(work);
}

}  // namespace danwa::python
