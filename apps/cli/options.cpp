#include "cli/options.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "base/environment.h"
#include "cli/program.h"
#include "cli/status.h"
#include "formats/registry.h"

namespace danwa::cli {
namespace {

bool goes_to_standard_output(const Arguments& arguments) {
  return arguments.batch.output.empty() || arguments.batch.output == "-";
}

bool goes_to_terminal(const Arguments& arguments) {
  return goes_to_standard_output(arguments) && ::isatty(STDOUT_FILENO) != 0;
}

std::string format_asked_for(const Arguments& arguments) {
  if (!arguments.to.empty()) return std::string(writer_named(arguments.to).name);
  const Format* format = writer_by_extension(arguments.batch.output);
  return format != nullptr ? std::string(format->name) : arguments.default_to;
}

}  // namespace

void add_read_options(Command& verb, ReadOptions& options) {
  verb.option("--from", options.format, "The format, if the extension does not tell: " + reader_names());
  verb.option("--encoding", options.encoding, "The encoding of files without a BOM, if not UTF-8");
  verb.choice<ParagraphMode>("--paragraphs", options.paragraphs, "What ends a paragraph in plain text",
                             {{"auto", ParagraphMode::automatic},
                              {"blank-lines", ParagraphMode::blank_lines},
                              {"lines", ParagraphMode::lines},
                              {"none", ParagraphMode::none}});
  verb.option("--text-field", options.text_field, "The field of JSON Lines that has the text");
  verb.option("--id-field", options.id_field, "The field of JSON Lines that has the id");
  verb.option("--raw", options.raw, "The file or folder of the texts that pdtb and conll16 files point into");
  verb.choice<DependencyScheme>(
      "--dependencies", options.dependencies, "How dependencies stand for multinuclear relations",
      {{"li", DependencyScheme::li}, {"chain", DependencyScheme::chain}, {"hirao", DependencyScheme::hirao}});
}

void add_input_options(Command& verb, Arguments& arguments) {
  verb.list("INPUT", arguments.batch.inputs, "Files, folders or -; without any, standard input");
  add_read_options(verb, arguments.batch.read);
}

void add_format_option(Command& verb, Arguments& arguments, const std::string& default_format) {
  arguments.default_to = default_format;
  verb.option(
      "--to", arguments.to,
      fmt::format("One of {}. Without it, the extension of -o, else {}", writer_names(), default_format));
}

void add_output_options(Command& verb, Arguments& arguments) {
  verb.option("-o,--output", arguments.batch.output, "The file to write or, for several inputs, the folder");
  verb.option("--shard", arguments.shard,
              "I/N: do share I (from 0) of N of the files, or of one file's documents");
  const auto resume = [verb, &batch = arguments.batch] {
    batch.resume = true;
    batch.settings = verb.given({"INPUT", "--output", "--threads", "--device"});
  };
  verb.flag("--resume", resume, "Go on from where a run of the same command stopped");
}

void add_threads_option(Command& verb, Arguments& arguments) {
  constexpr int most_threads = 4096;
  verb.option("--threads", arguments.parser.threads, "How many threads to use; without it, one a core", 1,
              most_threads);
}

void add_stage_options(Command& verb, Arguments& arguments) {
  verb.option("--model", arguments.parser.model, "The name of an installed model, or a model's folder");
  verb.option("--language", arguments.parser.language, "The texts' language, as in de; without it, detected");
  add_threads_option(verb, arguments);
  verb.option("--device", arguments.device, "Where the model runs", {"cpu", "cuda"});
}

void add_model_options(Command& verb, Arguments& arguments) {
  add_stage_options(verb, arguments);
  verb.choice<Decoder>("--decoder", arguments.parser.decoder, "How the tree is chosen from the scores",
                       {{"mbr", Decoder::mbr}, {"greedy", Decoder::greedy}});
  verb.option("--treebank", arguments.parser.treebank, "Which of the model's treebanks to follow");
  verb.option("--top-k", arguments.parser.top_k, "List this many labels for each inner node, in JSON", 1);
}

ParserOptions model_options(const Arguments& arguments) {
  ParserOptions options = arguments.parser;
  options.progress = show_download;
  if (arguments.device == "cuda") options.backend = cuda_backend();
  return options;
}

Parser load_parser(const Arguments& arguments) { return Parser(model_options(arguments)); }

WriteOptions write_options(const Arguments& arguments) {
  WriteOptions options{.format = format_asked_for(arguments),
                       .dependencies = arguments.to_dependencies.value_or(arguments.batch.read.dependencies)};
  if (goes_to_terminal(arguments)) {
    options.colour = environment("NO_COLOR").empty() && environment("TERM") != "dumb";
    if (winsize size = {}; ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
      options.width = size.ws_col;
  }
  const std::string columns = environment("COLUMNS");
  std::uint16_t width = 0;
  std::from_chars(columns.data(), columns.data() + columns.size(), width);
  if (width > 0 && goes_to_standard_output(arguments)) options.width = width;
  return options;
}

Console console_for(const Arguments& arguments, std::string_view format) {
  Console console = standard_console();
  // The tree has colours of its own, and defuses the text itself.
  if (goes_to_terminal(arguments) && format != "tree") {
    console.print = [print = console.print](std::string_view text) { print(inert_on_terminal(text)); };
  }
  return console;
}

int write_outputs(const Arguments& arguments, const OutputKind& kind, Threads& threads,
                  const Render& render) {
  BatchOptions batch = arguments.batch;
  if (!arguments.shard.empty()) batch.shard = shard_from(arguments.shard);
  return run_batch(batch, kind, threads, console_for(arguments, kind.extension), render) == 0 ? 0 : 1;
}

int write_documents(const Arguments& arguments, Threads& threads,
                    const std::function<void(Document&, Losses&)>& change) {
  const WriteOptions options = write_options(arguments);
  const Format& format = writer_named(options.format);
  return write_outputs(arguments, output_kind_of(format), threads, [&](Document& document, Losses& losses) {
    change(document, losses);
    return format.write(document, options, losses);
  });
}

}  // namespace danwa::cli
