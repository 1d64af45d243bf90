#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/characters.h"
#include "base/files.h"
#include "base/json_string.h"
#include "base/unicode.h"
#include "bundle/hub.h"
#include "danwa/chunk.h"
#include "danwa/error.h"
#include "doc/readable.h"
#include "tasks/chunk/layout.h"
#include "tasks/needs.h"
#include "tokenize/subwords.h"

namespace danwa {
namespace {

constexpr int default_chunk_words = 200;
constexpr int special_tokens = 2;

void check_chunk_options(const ChunkOptions& options) {
  if (std::min({options.max_words, options.max_chars, options.max_tokens, options.overlap}) < 0) {
    throw UsageError("a chunk's limit and overlap cannot be negative");
  }
  if ((options.max_words > 0) + (options.max_chars > 0) + (options.max_tokens > 0) > 1) {
    throw UsageError("give one limit: in words, in characters or in tokens");
  }
  if ((options.max_tokens > 0) == options.tokenizer.empty()) {
    throw UsageError(
        "a limit in tokens and a tokenizer go together; a tokenizer is a tokenizer.json, a folder with one, "
        "or a Hugging Face name");
  }
  if (options.max_tokens > 0 && options.max_tokens <= special_tokens) {
    throw UsageError("a limit in tokens must be at least 3, as two are kept for the encoder's own");
  }
}

std::shared_ptr<const SubwordTokenizer> tokenizer_named(const std::string& name) {
  if (name.empty()) return nullptr;
  const bool is_file = name.ends_with(".json") || std::filesystem::is_regular_file(name);
  const std::filesystem::path file =
      is_file ? std::filesystem::path(name) : hub_file({name}, "tokenizer.json");
  return load_tokenizer(read_file(file), file);
}

}  // namespace

Chunker::Chunker(const ChunkOptions& options) : options_(options) {
  check_chunk_options(options);
  tokenizer_ = tokenizer_named(options.tokenizer);
}

Chunker::Chunker(const ChunkOptions& options, const Chunker& loaded) : options_(options) {
  check_chunk_options(options);
  tokenizer_ =
      options.tokenizer == loaded.options_.tokenizer ? loaded.tokenizer_ : tokenizer_named(options.tokenizer);
}

std::vector<Chunk> Chunker::chunk(const Document& document) const {
  require_tree(document);
  chunking::Limit limit{count_words, options_.max_words > 0 ? options_.max_words : default_chunk_words};
  if (options_.max_chars > 0) limit = {count_code_points, options_.max_chars};
  std::vector<Subword> tokens;
  const auto count_tokens = [&](std::string_view text) {
    tokens.clear();
    tokenizer_->encode(text, tokens);
    return tokens.size();
  };
  if (tokenizer_) limit = {count_tokens, options_.max_tokens - special_tokens};
  std::vector<Chunk> chunks = chunking::lay_out(document, limit, options_.overlap);
  if (is_page(document)) {
    for (Chunk& chunk : chunks) chunk.prose = readable_text(document, chunk.span);
  }
  return chunks;
}

std::string write_chunks(const Document& document, const std::vector<Chunk>& chunks) {
  const CodePointIndex points(document.text);
  const std::string id = json_string(document.id);
  std::string json;
  for (std::size_t index = 0; index < chunks.size(); ++index) {
    const Chunk& chunk = chunks[index];
    json += fmt::format(R"({{"id": {}, "index": {}, "start": {}, "end": {}, "text": )", id, index,
                        points.point_at(chunk.span.start), points.point_at(chunk.span.end));
    append_json_string(json, document.slice(chunk.span));
    if (!chunk.prose.empty()) append_json_string(json += R"(, "prose": )", chunk.prose);
    json += R"(, "headings": [)";
    for (const std::string& heading : chunk.headings) {
      if (json.back() != '[') json += ", ";
      append_json_string(json, heading);
    }
    json += ']';
    if (!document.meta.empty()) json.append(R"(, "meta": )").append(document.meta);
    json += "}\n";
  }
  return json;
}

}  // namespace danwa
