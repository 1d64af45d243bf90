#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/formats.h"

namespace danwa {

/// Takes a one-line message for the user.
using Report = std::function<void(std::string_view)>;

struct InputFile {
  std::filesystem::path path;  ///< As the user would type it; "-" is standard input.
  /// Its path below the folder that holds all the inputs, without the extension unless another input
  /// differs in that alone.
  std::filesystem::path name;
  std::string id;  ///< For a document that states none: the stem or, if that is not unique, `name`.

  bool is_standard_input() const { return path == "-"; }
  /// What a message calls it.
  std::string place() const { return is_standard_input() ? "standard input" : path.string(); }
};

/// The files that `inputs` name, each once; none means standard input. A folder stands for the files below
/// it, sorted: not hidden ones, none below `except`, and of the others those that have a known extension or
/// none. If `options` names a format, it stands for the files with that format's extensions or, if there is
/// none, for all. `note` hears what was skipped. Throws InputError for a folder with nothing to read.
std::vector<InputFile> list_inputs(const std::vector<std::string>& inputs, const ReadOptions& options,
                                   const Report& note = {}, const std::filesystem::path& except = {});

/// Every document of the inputs, in order. Throws at the first that cannot be read.
std::vector<Document> read_all(const std::vector<std::string>& inputs, const ReadOptions& options = {});

}  // namespace danwa
