#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/threads.h"
#include "formats/format.h"
#include "pipeline/inputs.h"

namespace danwa {

/// Share `index` of `count`, from 0: every count-th file or, of a single input, every count-th document.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// Reads "I/N". Throws UsageError.
Shard shard_from(std::string_view text);

struct BatchOptions {
  std::vector<std::string> inputs = {};  ///< Files, folders and "-"; none means standard input.
  ReadOptions read = {};
  std::string output = {};  ///< A file or a folder; empty or "-" is standard output.
  Shard shard = {};
  bool resume = false;  ///< Keeps what an earlier run of the same job wrote.
  std::string settings =
      {};  ///< Whatever else shapes the output: a half-written file is resumed only under the same.
};

/// What a batch writes.
struct OutputKind {
  std::string extension;       ///< Without a dot.
  bool concatenates = true;    ///< Whether several documents may follow each other in one output.
  std::string header = {};     ///< Written at the start of each output.
  std::string separator = {};  ///< Written between two documents.
};

OutputKind output_kind_of(const Format& format);

/// Where a batch's words go. No two of these are called at once.
struct Console {
  std::function<void(std::string_view)> print;  ///< Results; it throws if it cannot write.
  Report report;
  std::function<void(std::size_t documents, std::size_t files, std::size_t all_files)> progress = {};
};

/// Gives a document's output. Many threads call it at once.
using Render = std::function<std::string(Document&, Losses&)>;

/// Streams the inputs' documents through `render` and writes the results in order. A document that cannot
/// be read, or for which `render` throws InputError, is reported and left out; the number of those is
/// returned. Losses are reported once, at the end. No output replaces an input or another output.
///
/// `output` is a folder if there are several inputs, if it is one or ends in a slash, or if the input has
/// several documents and the output kind does not concatenate.
std::size_t run_batch(const BatchOptions& options, const OutputKind& kind, Threads& threads,
                      const Console& console, const Render& render);

/// The same stream for a caller that gathers results itself: `work` runs on many threads, and what it
/// returns runs in the order of the documents, one at a time.
std::size_t for_each_document(const std::vector<std::string>& inputs, const ReadOptions& options,
                              Threads& threads, const Console& console,
                              const std::function<Threads::Delivery(Document&)>& work);

}  // namespace danwa
