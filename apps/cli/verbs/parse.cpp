#include "cli/verbs.h"

namespace danwa::cli {

void add_parse(Command& /*root*/) {}

}  // namespace danwa::cli
