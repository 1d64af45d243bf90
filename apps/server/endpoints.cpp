#include "server/endpoints.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "base/threads.h"
#include "danwa/chunk.h"
#include "danwa/evaluate.h"
#include "danwa/summary.h"
#include "formats/graph/graph_formats.h"
#include "formats/registry.h"
#include "formats/text/race.h"
#include "pipeline/batch.h"
#include "pipeline/drs_step.h"
#include "pipeline/graph_layers.h"
#include "pipeline/relation_step.h"
#include "structure/binarise.h"
#include "structure/relations.h"
#include "tasks/needs.h"

namespace danwa::server {
namespace {

/// Renders the call's documents in parallel and joins the results in order.
Reply answer_each(Call& call, const Models& models, const OutputKind& kind, const Render& render) {
  std::vector<Document> documents = call.documents();
  if (documents.size() != 1 && !kind.concatenates) {
    throw UsageError(fmt::format("{} holds one document, but the request has {}; send one, or ask for json",
                                 kind.extension, documents.size()));
  }
  std::vector<std::string> parts(documents.size());
  std::vector<Losses> losses(documents.size());
  models.parser.threads().for_each(documents.size(), [&](std::size_t index) {
    Document document = std::move(documents[index]);
    try {
      parts[index] = render(document, losses[index]);
    } catch (const LimitError& error) {
      throw LimitError(document.id + ": " + error.what());
    } catch (const InputError& error) {
      throw InputError(document.id + ": " + error.what());
    }
  });
  const bool lines = kind.extension == "json" && (call.is_bulk() || documents.size() != 1);
  Reply reply{.body = kind.header,
              .type = media_type_of(lines ? "jsonl" : kind.extension),
              .documents = parts.size()};
  for (std::size_t index = 0; index < parts.size(); ++index) {
    (reply.body += index > 0 ? kind.separator : "") += std::exchange(parts[index], {});
    reply.losses.insert(reply.losses.end(), losses[index].begin(), losses[index].end());
  }
  return reply;
}

Reply answer_with_documents(Call& call, const Models& models, const std::function<void(Document&)>& change) {
  const Format& format = writer_named(call.text("to", "json"));
  const WriteOptions options{.format = std::string(format.name),
                             .dependencies = call.scheme("to_dependencies", call.scheme("dependencies")),
                             .width = call.number("width", WriteOptions().width, 20, 1000)};
  return answer_each(call, models, output_kind_of(format), [&](Document& document, Losses& losses) {
    change(document);
    return format.write(document, options, losses);
  });
}

Reply answer_from_trees(Call& call, const Models& models,
                        const std::function<std::string(const Document&)>& use) {
  return answer_each(call, models, {.extension = "json"}, [&](Document& document, Losses& /*losses*/) {
    if (lacks_tree(document)) models.parser.parse(document);
    return use(document);
  });
}

/// Only the built-in tables, as any other name is a path.
std::string inventory_of(Call& call) {
  const std::vector<std::string_view> names = {"", "rstdt18", "gum15"};
  return std::string(names[call.choice("relations", names)]);
}

Reply answer_parse(Call& call, const Models& models) {
  return answer_with_documents(call, models, [&](Document& document) { models.parser.parse(document); });
}

Reply answer_segment(Call& call, const Models& models) {
  return answer_with_documents(call, models, [&](Document& document) { models.parser.segment(document); });
}

Reply answer_convert(Call& call, const Models& models) {
  const bool flat = call.flag("flatten");
  const bool binary = call.flag("binarise");
  if (flat && binary) throw UsageError("binarise and flatten undo each other; give one");
  const std::string inventory = inventory_of(call);
  const auto relations = inventory.empty() ? std::nullopt : std::optional(RelationMap::named(inventory));
  return answer_with_documents(call, models, [&](Document& document) {
    if (flat) document.rst = flatten(document.rst);
    if (binary) document.rst = binarise(document.rst);
    if (relations) relations->apply(document.rst);
  });
}

Reply answer_chunk(Call& call, const Models& models) {
  ChunkOptions options{.max_words = call.number("max_words", 0, 1),
                       .max_chars = call.number("max_chars", 0, 1),
                       .max_tokens = call.number("max_tokens", 0, 1),
                       .overlap = call.number("overlap", 0, 0)};
  if (options.max_tokens > 0) {
    options.tokenizer = models.chunker.options().tokenizer;
    if (options.tokenizer.empty()) throw UsageError("max_tokens needs a server started with --tokenizer");
  }
  const Chunker chunker(options, models.chunker);
  Reply reply = answer_from_trees(call, models, [&](const Document& document) {
    return write_chunks(document, chunker.chunk(document));
  });
  if (reply.type == media_type_of("json")) {
    if (!reply.body.empty()) reply.body.pop_back();
    std::ranges::replace(reply.body, '\n', ',');
    reply.body = '[' + reply.body + "]\n";
  }
  return reply;
}

Reply answer_summarize(Call& call, const Models& models) {
  const SummaryOptions options{.max_words = call.number("max_words", SummaryOptions().max_words, 1)};
  return answer_from_trees(call, models, [&](const Document& document) {
    return write_summary(document, summarize(document, options));
  });
}

GraphStages stages_of(const Models& models) {
  const auto syntax = [&](Document& document) {
    if (!models.syntax) {
      throw UsageError(
          "words, heads or entities are missing, and the server has no model to find them; start danwa serve "
          "with --syntax-model, or send parsed CoNLL-U, with without=coreference if it has no Entity=");
    }
    models.syntax->parse(document);
  };
  return {syntax, [&](Document& document) { models.parser.parse(document); }};
}

template <class Model>
const Model& loaded(const std::optional<Model>& model, std::string_view name) {
  if (model) return *model;
  throw UsageError(
      fmt::format("the server has no model for this; start danwa serve with --{0}-model {0}", name));
}

Reply answer_relations(Call& call, const Models& models) {
  const bool pairs = call.flag("pairs");
  const std::string format = call.text("to", "json");
  return answer_with_documents(call, models, [&](Document& document) {
    add_relations(loaded(models.relations, "relations"), document, pairs, format);
  });
}

Reply answer_drs(Call& call, const Models& models) {
  const bool lines = call.flag("lines");
  const std::string format = call.text("to", "json");
  return answer_with_documents(
      call, models, [&](Document& document) { add_drs(loaded(models.drs, "drs"), document, lines, format); });
}

Reply answer_questions(Call& call, const Models& models) {
  call.text_field = race_options().text_field;
  return answer_each(call, models, {.extension = "json"}, [&](Document& passage, Losses& /*losses*/) {
    return write_answers(passage, loaded(models.reader, "reader").answer(passage, questions_of(passage)));
  });
}

Reply answer_graph(Call& call, const Models& models) {
  const GraphOptions options{edge_families_in(call.text("without")), call.scheme("dependencies")};
  const WriteOptions written{.format = call.text("to", "json"), .dependencies = options.dependencies};
  const bool afresh = call.flag("afresh");
  const GraphStages stages = stages_of(models);
  const OutputKind kind{written.format, graph_format_named(written.format).concatenates};
  return answer_each(call, models, kind, [&](Document& document, Losses& losses) {
    if (afresh) drop_annotation(document);
    add_graph_layers(document, options, stages);
    return write_graph(document, build_graph(document, options), written, &losses);
  });
}

Reply answer_eval(Call& call, const Models& /*models*/) {
  const EvaluateOptions options{.relations = inventory_of(call),
                                .dependencies = call.scheme("dependencies"),
                                .agreement = call.flag("agreement")};
  auto gold = call.documents_in("gold");
  auto predicted = call.documents_in("predicted");
  if (!gold || !predicted) throw UsageError("send application/json with the fields gold and predicted");
  const std::size_t count = gold->size();
  return {
      .body = evaluate_rst(std::move(*gold), std::move(*predicted), options, call.documents_in("baseline")),
      .documents = count};
}

}  // namespace

std::span<const Endpoint> endpoints() {
  static constexpr std::array table = {
      Endpoint{"/v1/parse", answer_parse},         Endpoint{"/v1/segment", answer_segment},
      Endpoint{"/v1/convert", answer_convert},     Endpoint{"/v1/chunk", answer_chunk},
      Endpoint{"/v1/summarize", answer_summarize}, Endpoint{"/v1/graph", answer_graph},
      Endpoint{"/v1/relations", answer_relations}, Endpoint{"/v1/drs", answer_drs},
      Endpoint{"/v1/answer", answer_questions},    Endpoint{"/v1/eval/rst", answer_eval}};
  return table;
}

}  // namespace danwa::server
