#include "cli/verbs.h"

namespace danwa::cli {

void add_serve(Command& /*root*/) {}

}  // namespace danwa::cli
