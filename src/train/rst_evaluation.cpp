#include "train/rst_evaluation.h"

#include <fmt/core.h>

#include "metrics/parseval.h"
#include "nn/cpu/backend.h"
#include "tasks/rst/model.h"
#include "tasks/rst/scorers/tree_model.h"

namespace danwa::train {
namespace {

constexpr std::size_t brief_edus = 500;

std::span<const Document> first_documents(std::span<const Document> all) {
  std::size_t count = 0;
  for (std::size_t edus = 0; count < all.size() && edus < brief_edus;) edus += all[count++].edus.size();
  return all.first(count);
}

void report(const ParsevalCounts& counts, const std::string& prefix, bool gold_edus, Evaluation& result) {
  result.summary += gold_edus ? "; gold EDUs:" : " predicted EDUs:";
  const auto add = [&](const char* shown, const char* key, const Counts& measure) {
    result.report(shown, fmt::format("{}.{}.{}", prefix, gold_edus ? "gold_edus" : "raw_text", key),
                  measure.f1());
  };
  if (!gold_edus) add("Seg", "segmentation", counts.segmentation);
  add("Span", "span", counts.span);
  add("Nuc", "nuclearity", counts.nuclearity);
  add("Rel", "relation", counts.relation);
  add("Full", "full", counts.full);
}

void calibrate(Confidences& all, Evaluation& result) {
  for (const auto& [name, cases] : {std::pair("span", &all.spans), std::pair("label", &all.labels)}) {
    const Calibration line = Calibration::fit(*cases);
    rst::describe_calibration(name, line, result.calibration);
    for (Confidence& one : *cases) one.probability = line(one.probability);
    result.scores[fmt::format("dev.raw_text.{}_calibration_error", name)] =
        std::round(1000 * expected_calibration_error(*cases)) / 1000;
  }
}

}  // namespace

Evaluation evaluate_on_dev(const Bundle& bundle, std::span<const Source> sources, bool brief,
                           Threads& threads) {
  if (std::ranges::all_of(sources, [](const Source& source) { return source.dev.empty(); })) {
    return {"no dev documents", {}};
  }
  const rst::Model model(bundle, nn::make_cpu_backend());
  const bool several = bundle.manifest.treebanks.size() > 1;
  Evaluation result{"dev, standard Parseval, right-branching, the model's labels;", {}};
  Confidences confidences;
  for (int treebank = 0; treebank < std::ssize(sources); ++treebank) {
    const Source& source = sources[treebank];
    if (source.dev.empty()) continue;
    const std::span<const Document> gold = brief && several ? first_documents(source.dev) : source.dev;
    if (several) result.summary += fmt::format("\n  {}, {} documents;", source.treebank.name, gold.size());
    for (const bool gold_edus : {false, true}) {
      if (gold_edus && brief) break;
      std::vector<Document> parsed(gold.begin(), gold.end());
      threads.for_each(parsed.size(), [&](std::size_t i) {
        if (!gold_edus) parsed[i].edus.clear();
        model.annotate(parsed[i], {.treebank = treebank}, threads);
      });
      ParsevalCounts counts;
      for (std::size_t i = 0; i < parsed.size(); ++i) {
        counts += parseval(gold[i], parsed[i]);
        if (!gold_edus) confidences.add(gold[i], parsed[i]);
      }
      report(counts, several ? "dev." + source.treebank.name : "dev", gold_edus, result);
    }
  }
  if (!brief) calibrate(confidences, result);
  return result;
}

Evaluation evaluate_on_edus(const Bundle& bundle, std::span<const Document> dev, Threads& threads) {
  if (dev.empty()) return {"no dev documents", {}};
  const std::unique_ptr<const rst::TreeModel> model = rst::load_tree_model(bundle, nn::make_cpu_backend());
  std::vector<Document> parsed(dev.begin(), dev.end());
  threads.for_each(parsed.size(), [&](std::size_t i) {
    rst::parse_edus(parsed[i], std::array{model.get()}, Decoder::greedy, 0, threads);
  });
  ParsevalCounts counts;
  for (std::size_t i = 0; i < parsed.size(); ++i) counts += parseval(dev[i], parsed[i]);
  Evaluation result{"dev, standard Parseval, right-branching, the model's labels", {}};
  report(counts, "dev", true, result);
  return result;
}

}  // namespace danwa::train
