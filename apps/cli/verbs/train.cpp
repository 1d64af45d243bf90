#include "cli/verbs.h"

namespace danwa::cli {

void add_train(Command& /*root*/) {}

}  // namespace danwa::cli
