#include "cli/verbs.h"

namespace danwa::cli {

void add_chunk(Command& /*root*/) {}

}  // namespace danwa::cli
