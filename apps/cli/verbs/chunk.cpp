#include "danwa/chunk.h"

#include <memory>

#include "cli/tree_verbs.h"
#include "cli/verbs.h"

namespace danwa::cli {
namespace {

struct ChunkArguments : Arguments {
  ChunkOptions chunk;
};

int run_chunk(const ChunkArguments& args) {
  const Chunker chunker(args.chunk);
  const OutputKind kind{.extension = args.to.empty() ? "jsonl" : args.to};
  return write_from_trees(args, kind, [&](const Document& document, Losses&) {
    return write_chunks(document, chunker.chunk(document));
  });
}

}  // namespace

void add_chunk(Command& root) {
  Command verb = root.verb("chunk", "Cut texts at their weakest discourse boundaries, into JSON Lines",
                           "danwa chunk manual.md --max-words 150 --overlap 1");
  auto args = std::make_shared<ChunkArguments>();
  add_input_options(verb, *args);
  verb.option("--max-words", args->chunk.max_words, "The most words in a chunk; without any limit, 200", 1);
  verb.option("--max-chars", args->chunk.max_chars, "The most characters in a chunk", 1);
  verb.option("--max-tokens", args->chunk.max_tokens, "The most tokens, two special ones included", 1);
  verb.option("--tokenizer", args->chunk.tokenizer, "A tokenizer.json, its folder, or a Hugging Face name");
  verb.option("--overlap", args->chunk.overlap, "Repeat up to N EDUs, within half the limit");
  verb.option("--to", args->to, "The extension of the files written; both are JSON Lines", {"jsonl", "json"});
  add_output_options(verb, *args);
  add_model_options(verb, *args);
  verb.action([args] { return run_chunk(*args); });
}

}  // namespace danwa::cli
