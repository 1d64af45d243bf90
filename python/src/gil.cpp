#include "gil.h"

#include <cxxabi.h>
#include <nanobind/nanobind.h>
#include <unistd.h>

#include <chrono>
#include <future>
#include <thread>

#include "base/cancellation.h"

namespace danwa::python {
namespace {

constexpr std::chrono::milliseconds between_signal_checks(50);

// Before 3.14, Python ends a daemon thread that wants the GIL at shutdown with pthread_exit, and unwinding
// through C++ from there aborts the process. Such a thread sleeps instead, as it does in later versions.
void take_gil(PyThreadState* state) {
  try {
    PyEval_RestoreThread(state);
  } catch (const abi::__forced_unwind&) {
    while (true) pause();
  }
}

}  // namespace

void run_without_gil(const std::function<void()>& work) {
  PyThreadState* const state = PyEval_SaveThread();
  std::exception_ptr failure;
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  take_gil(state);
  if (failure) std::rethrow_exception(failure);
}

void run_interruptibly(const std::function<void()>& work) {
  std::packaged_task<void(std::stop_token)> task([&](std::stop_token stop) {
    const CancellationScope scope(std::move(stop));
    work();
  });
  std::future<void> done = task.get_future();
  std::jthread worker(std::move(task));
  while (without_gil([&] { return done.wait_for(between_signal_checks); }) != std::future_status::ready) {
    if (PyErr_CheckSignals() == 0) continue;
    worker.request_stop();
    run_without_gil([&] { worker.join(); });
    throw nanobind::python_error();
  }
  done.get();
}

}  // namespace danwa::python
