#pragma once

#include <string>
#include <string_view>

#include "pipeline/batch.h"

namespace danwa::cli {

/// Standard output and standard error, with progress if the latter is a terminal. The progress is wiped
/// when the last copy goes.
Console standard_console();

/// The text without the control characters that a terminal would act on; line feeds and tabs stay.
std::string inert_on_terminal(std::string_view text);

}  // namespace danwa::cli
