#include "cli/verbs.h"

namespace danwa::cli {

void add_stats(Command& /*root*/) {}

}  // namespace danwa::cli
