#include "cli/verbs.h"

namespace danwa::cli {

void add_summarize(Command& /*root*/) {}

}  // namespace danwa::cli
