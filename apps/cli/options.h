#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/command.h"
#include "cli/console.h"
#include "danwa/parser.h"
#include "pipeline/batch.h"

namespace danwa::cli {

/// What the shared options are bound to. A verb derives its own options from it:
///
///   auto args = std::make_shared<Arguments>();
///   add_input_options(verb, *args);
///   add_format_option(verb, *args, "tree");
///   add_output_options(verb, *args);
///   add_model_options(verb, *args);
///   verb.action([args] {
///     const Parser parser = load_parser(*args);
///     return write_documents(*args, parser.threads(), [&](Document& d, Losses&) { parser.parse(d); });
///   });
struct Arguments {
  BatchOptions batch;
  ParserOptions parser;
  std::string to;
  std::string default_to;
  std::optional<DependencyScheme> to_dependencies;  ///< If not the scheme that is read.
  std::string shard;
  std::string device = "cpu";
};

/// --from, --encoding, --paragraphs, --text-field, --id-field, --raw and --dependencies.
void add_read_options(Command& verb, ReadOptions& options);
/// INPUT... and the read options.
void add_input_options(Command& verb, Arguments& arguments);
/// --to. Without it the format follows from the extension of -o, else it is `default_format`.
void add_format_option(Command& verb, Arguments& arguments, const std::string& default_format);
/// -o, --shard and --resume.
void add_output_options(Command& verb, Arguments& arguments);
/// --threads, bound to `arguments.parser.threads`, for a verb without a model.
void add_threads_option(Command& verb, Arguments& arguments);
/// --model, --language, --threads and --device.
void add_stage_options(Command& verb, Arguments& arguments);
/// Those, and an RST model's --decoder, --treebank and --top-k.
void add_model_options(Command& verb, Arguments& arguments);

/// With --device cuda the program is replaced and starts again, so call this before reading any input.
ParserOptions model_options(const Arguments& arguments);
/// The same holds for this.
Parser load_parser(const Arguments& arguments);

/// The format asked for, with the terminal's width and colour if the output goes to one.
WriteOptions write_options(const Arguments& arguments);

/// The standard console. What it prints on a terminal has no control characters of the input.
Console console_for(const Arguments& arguments, std::string_view format);

/// Runs the batch and returns the exit status.
int write_outputs(const Arguments& arguments, const OutputKind& kind, Threads& threads, const Render& render);

/// The same for a verb that changes each document and writes it in the format asked for.
int write_documents(const Arguments& arguments, Threads& threads,
                    const std::function<void(Document&, Losses&)>& change);

}  // namespace danwa::cli
