#pragma once

#include "tasks/rst/scorers/tree_model.h"

namespace danwa::rst {

inline bool is_server(std::string_view model) {
  return model.starts_with("http://") || model.starts_with("https://");
}

/// The prompts of prompts.h, with the 18 classes of RST-DT, against an OpenAI-compatible server. `address` is
/// URL#MODEL. DANWA_LLM_KEY is its key, and DANWA_LLM_TIMEOUT the seconds to wait for a reply. Throws
/// UsageError; its scorers throw FileError.
std::unique_ptr<TreeModel> remote_tree_model(const std::string& address);

}  // namespace danwa::rst
