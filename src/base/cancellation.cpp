#include "base/cancellation.h"

#include <utility>

namespace danwa {
namespace {

thread_local std::stop_token innermost_stop;

}  // namespace

CancellationScope::CancellationScope(std::stop_token stop)
    : outer_(std::exchange(innermost_stop, std::move(stop))) {}

CancellationScope::~CancellationScope() { innermost_stop = std::move(outer_); }

std::stop_token CancellationScope::current() { return innermost_stop; }

}  // namespace danwa
