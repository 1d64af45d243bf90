#include "cli/verbs.h"

namespace danwa::cli {

void add_eval(Command& /*root*/) {}

}  // namespace danwa::cli
