#include "cli/verbs.h"

namespace danwa::cli {

void add_model(Command& /*root*/) {}

}  // namespace danwa::cli
