#include "pipeline/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "danwa/error.h"
#include "formats/reading.h"
#include "formats/registry.h"
#include "pipeline/records.h"

namespace danwa {
namespace {

namespace fs = std::filesystem;

/// What cannot be listed or followed is kept, so that reading it reports why.
std::vector<fs::path> files_below(const fs::path& root, const fs::path& except) {
  std::error_code error;
  const bool has_exception = fs::exists(except, error);
  std::vector<fs::path> files;
  std::set<fs::path> visited;
  for (std::vector<fs::path> folders = {root}; !folders.empty();) {
    const fs::path folder = std::move(folders.back());
    folders.pop_back();
    if (!visited.insert(fs::canonical(folder, error)).second) continue;
    const fs::directory_iterator entries(folder, error);
    if (error) files.push_back(folder);
    const std::size_t known = folders.size();
    for (const fs::directory_entry& entry : entries) {
      if (entry.path().filename().string().starts_with('.') || entry.is_other(error)) continue;
      if (has_exception && fs::equivalent(entry, except, error)) continue;
      (entry.is_directory(error) ? folders : files).push_back(entry.path());
    }
    std::sort(folders.begin() + known, folders.end(), std::greater());
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> inputs_below(const fs::path& folder, const ReadOptions& options, const Report& note,
                                   const fs::path& except) {
  std::vector<fs::path> files = files_below(folder, except);
  const Format* named = options.format.empty() ? nullptr : &reader_named(options.format);
  const auto unread = std::stable_partition(files.begin(), files.end(), [&](const fs::path& file) {
    const Format* format = reader_by_extension(file);
    return named != nullptr ? format == named : format != nullptr || !file.has_extension();
  });
  const std::span<const fs::path> skipped(unread, files.end());
  if (files.empty()) throw InputError(folder.string() + ": the folder has no files; check the path");
  if (skipped.size() == files.size()) {
    if (named != nullptr) return files;
    throw InputError(
        fmt::format("{}: no file has an extension that danwa reads, {} for one; convert them to text, or "
                    "name their format with --from",
                    folder.string(), files[0].filename().string()));
  }
  if (note && !skipped.empty()) {
    note(fmt::format("{}: skipped {}{} by the extension; name a file itself to have it read", folder.string(),
                     skipped[0].lexically_relative(folder).string(),
                     skipped.size() == 1 ? "" : fmt::format(" and {} more", skipped.size() - 1)));
  }
  files.erase(unread, files.end());
  return files;
}

fs::path absolute_of(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

fs::path common_folder(const fs::path& one, const fs::path& other) {
  fs::path common;
  for (auto a = one.begin(), b = other.begin(); a != one.end() && b != other.end() && *a == *b; ++a, ++b)
    common /= *a;
  return common;
}

/// Each file's `name` starts as its absolute path.
void name_inputs(std::vector<InputFile>& files, const fs::path& root) {
  std::unordered_map<std::string, int> names;
  std::unordered_map<std::string, int> stems;
  for (InputFile& file : files) {
    file.name = file.is_standard_input() ? "stdin" : file.name.lexically_relative(root);
    ++names[fs::path(file.name).replace_extension()];
    ++stems[file.name.stem()];
  }
  for (InputFile& file : files) {
    const std::string stem = file.name.stem();
    if (names[fs::path(file.name).replace_extension()] == 1) file.name.replace_extension();
    file.id = id_from_name(stems[stem] == 1 ? stem : file.name.string());
  }
}

}  // namespace

std::vector<InputFile> list_inputs(const std::vector<std::string>& inputs, const ReadOptions& options,
                                   const Report& note, const fs::path& except) {
  std::vector<InputFile> files;
  std::unordered_set<std::string> listed;
  fs::path root;
  const auto add = [&](const fs::path& path) {
    fs::path absolute = absolute_of(path);
    if (listed.insert(path == "-" ? path : absolute).second) files.push_back({path, std::move(absolute), {}});
  };
  if (inputs.empty()) add("-");
  for (const fs::path input : inputs) {
    if (input.empty()) throw UsageError("an input's name is empty; give a file, a folder or -");
    std::error_code unreadable;
    const bool is_folder = input != "-" && fs::is_directory(input, unreadable);
    for (const fs::path& file : is_folder ? inputs_below(input, options, note, except) : std::vector{input})
      add(file);
    if (input == "-") continue;
    const fs::path folder = absolute_of(is_folder ? input / "" : input).parent_path();
    root = root.empty() ? folder : common_folder(root, folder);
  }
  name_inputs(files, root);
  return files;
}

std::vector<Document> read_all(const std::vector<std::string>& inputs, const ReadOptions& options) {
  const std::vector<InputFile> files = list_inputs(inputs, options);
  RecordStream records(files, options);
  std::vector<Document> documents;
  while (auto record = records.next()) {
    std::ranges::move(documents_of(*record, options), std::back_inserter(documents));
  }
  return documents;
}

}  // namespace danwa
