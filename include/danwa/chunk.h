#pragma once

#include <memory>
#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa {

class SubwordTokenizer;

/// Set at most one limit. With none, a chunk has at most 200 words.
struct ChunkOptions {
  int max_words = 0;   ///< Runs of characters between spaces.
  int max_chars = 0;   ///< Code points.
  int max_tokens = 0;  ///< Of `tokenizer`, with room for the two that an encoder puts around a text.
  /// A tokenizer.json, a folder with one, or a Hugging Face name, which is downloaded on first use.
  std::string tokenizer = {};
  /// How many EDUs a chunk repeats from before its start, as far as they fit in half the limit.
  int overlap = 0;
};

struct Chunk {
  Span span;                               ///< With what it repeats. It neither starts nor ends with a space.
  std::vector<std::string> headings = {};  ///< Of the sections in which it starts, outermost first.
  std::string prose = {};                  ///< Only for a web page: the chunk without tags and scripts.

  bool operator==(const Chunk&) const = default;
};

/// Cuts texts at their weakest discourse boundaries. Any number of threads may share one.
class Chunker {
 public:
  /// Throws UsageError if the options contradict each other, ModelError if the tokenizer cannot be read.
  explicit Chunker(const ChunkOptions& options = {});

  /// The same, but if both name one tokenizer, it is not loaded again.
  Chunker(const ChunkOptions& options, const Chunker& loaded);

  const ChunkOptions& options() const { return options_; }

  /// Needs `edus` and `rst`. The chunks cover the text in order, and none exceeds the limit. A text
  /// that fits is one chunk.
  std::vector<Chunk> chunk(const Document& document) const;

 private:
  ChunkOptions options_;
  std::shared_ptr<const SubwordTokenizer> tokenizer_;
};

/// A JSON line for each chunk: `id` (the document's), `index`, `start` and `end` (in code points), `text`,
/// `prose` if there is any, `headings` and, if the document has it, `meta`.
std::string write_chunks(const Document& document, const std::vector<Chunk>& chunks);

}  // namespace danwa
