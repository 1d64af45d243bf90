#include "cli/verbs.h"

namespace danwa::cli {

void add_convert(Command& /*root*/) {}

}  // namespace danwa::cli
