#include <fmt/core.h>

#include <memory>

#include "base/files.h"
#include "cli/options.h"
#include "cli/verbs.h"
#include "pipeline/graph_layers.h"
#include "server/server.h"

namespace danwa::cli {
namespace {

struct ServeArguments : Arguments {
  server::ServerOptions server;
  std::string tokenizer;
  std::string syntax_model;
  std::string relations_model;
  std::string drs_model;
  std::string reader_model;
};

int run_serve(ServeArguments& args) {
  const std::string& host = args.server.host;
  // The tokenizer is loaded now, so that no request starts a download. Requests bring their own limits.
  const Chunker chunker({.max_tokens = args.tokenizer.empty() ? 0 : 512, .tokenizer = args.tokenizer});
  args.parser.budget = std::make_shared<Threads>(args.parser.threads);
  server::Models models{load_parser(args), chunker};
  const auto options_for = [&](const std::string& model) {
    ParserOptions options = model_options(args);
    // Only a model that is not named refuses text in a language that it lacks.
    options.model = model == "relations" || model == "drs" || model == "reader" ? "" : model;
    return options;
  };
  if (!args.syntax_model.empty() || !args.reader_model.empty())
    models.syntax = load_syntax(model_options(args), args.syntax_model);
  if (!args.relations_model.empty())
    models.relations.emplace(options_for(args.relations_model), args.parser.model);
  if (!args.drs_model.empty()) models.drs.emplace(options_for(args.drs_model), args.parser.model);
  if (!args.reader_model.empty())
    models.reader.emplace(options_for(args.reader_model), args.syntax_model, args.parser.model);
  server::serve(models, args.server, [&](int port) {
    if (host != "localhost" && host != "::1" && !host.starts_with("127.")) {
      report("whoever can reach this address can use the server, as it asks for no password");
    }
    print(
        fmt::format("http://{}:{}/\n", host.find(':') == std::string::npos ? host : '[' + host + ']', port));
    report("serving the viewer and the API; Ctrl-C stops it");
  });
  return 0;
}

}  // namespace

void add_serve(Command& root) {
  Command verb = root.verb("serve", "Serve the viewer and an HTTP API", "danwa serve --port 8080");
  auto args = std::make_shared<ServeArguments>();
  verb.option("--host", args->server.host, "The address to listen on");
  verb.option("--port", args->server.port, "The port to listen on; 0 takes a free one", 0, 65535);
  verb.list("--allow-host", args->server.allowed_hosts, "A host name by which clients may call the server");
  verb.option("--queue", args->server.queue, "How many requests may wait; more get status 429", 0, 1024);
  verb.option("--max-body", args->server.max_body_bytes, "The most bytes in a request; more get status 413",
              1, static_cast<int>(max_input_bytes));
  verb.option("--tokenizer", args->tokenizer,
              "For max_tokens: a tokenizer.json, its folder, or a Hugging Face name");
  verb.option("--syntax-model", args->syntax_model,
              "For words and entities: syntax, or another model for them");
  verb.option("--relations-model", args->relations_model,
              "For discourse relations: relations, or another model");
  verb.option("--drs-model", args->drs_model, "For DRSs: drs, or another model");
  verb.option("--reader-model", args->reader_model, "For reading questions: reader, or another model");
  add_model_options(verb, *args);
  verb.action([args] { return run_serve(*args); });
}

}  // namespace danwa::cli
