#pragma once

#include <fmt/core.h>

#include <string_view>

#include "formats/format.h"

namespace danwa {

/// Adds a phrase for so many things, if there are any. `what` has "(s)" where its plural has an s.
inline void lose(Losses& losses, std::string_view what, std::size_t count) {
  if (count == 0) return;
  const std::size_t ending = what.find("(s)");
  losses.push_back(fmt::format("{} {}{}{}", count, what.substr(0, ending), count == 1 ? "" : "s",
                               what.substr(ending + 3)));
}

}  // namespace danwa
