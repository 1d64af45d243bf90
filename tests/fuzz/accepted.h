#pragma once

#include "danwa/error.h"

namespace danwa {

template <class Call>
bool accepted(Call call) {
  try {
    call();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace danwa
