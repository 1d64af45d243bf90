#include "danwa/syntax.h"
#include "nn/cpu/backend.h"
#include "tasks/relations/mage.h"
#include "train/relation_data.h"
#include "train/relation_objectives.h"
#include "train/static_vectors.h"

namespace danwa::train {
namespace {

using relations::Mage;
using relations::WordGraph;
using relations::WordGraphs;

class MageObjective final : public Objective {
 public:
  explicit MageObjective(Recipe& recipe)
      : data_(recipe),
        vectors_(recipe, 100000),
        index_(recipe.text("knowledge.index")),
        coreference_(recipe.choice("knowledge.coreference", {"no", "yes"}) == "yes"),
        pairs_a_step_(recipe.whole("training.pairs", 1, 1)) {
    if (recipe.has("start")) recipe.fail("start", "is not for the task mage-gru; leave it out");
    if (vectors_.empty()) recipe.required_text("vectors.file");
    recipe.sizes(settings_.sizes, Mage::size_fields);
    settings_.recurrence = recipe.pick<Mage::Recurrence>("mage.recurrence", Mage::recurrence_names);
    settings_.neighbours = recipe.whole("knowledge.neighbours", 0, 0, 1000);
    if (index_.empty() && settings_.neighbours > 0)
      recipe.fail("knowledge.neighbours", "needs a knowledge.index");
    if (settings_.recurrence == Mage::Recurrence::none && (coreference_ || !index_.empty()))
      recipe.fail("mage.recurrence", "must not be none if there are edges");
  }

  Base base() const override { return Base::none; }
  void equip(const Resources& resources) override { syntax_ = resources.options({}, data_.language()); }

  std::string prepare(Bundle& start) override {
    std::string summary = data_.read(start.manifest);
    settings_.senses = data_.senses();
    settings_.sizes.vector = vectors_.add_to(start, relations::word_vectors_name, settings_.words);
    if (coreference_) add_entities();
    if (!index_.empty()) {
      start.weights.merge(read_safetensors(index_).arrays);
      settings_.labels = WordGraphs::labels_of(relations::Knowledge(start.weights, index_));
    }
    if (coreference_) settings_.labels.emplace_back(relations::coreference_label);
    if (settings_.neighbours > 0) {
      WordGraphs::Options plain = settings_.graph_options();
      plain.neighbours = 0;
      build_graphs(plain, start);
      summary += "\nwithout neighbours, " + edge_counts();
    }
    build_graphs(settings_.graph_options(), start);
    if (!settings_.labels.empty()) summary += '\n' + edge_counts();
    drop_unused_labels();
    settings_.describe(start.manifest);
    order_ = nn::indices(0, static_cast<int>(graphs_.size()));
    Random(0, Random::order, -1).shuffle(order_);
    return summary;
  }

  std::string fingerprint() const override { return data_.fingerprint(); }
  int examples() const override {
    return (static_cast<int>(order_.size()) + pairs_a_step_ - 1) / pairs_a_step_;
  }
  void build(nn::Weights& weights) override { network_ = std::make_unique<Mage>(settings_, weights); }

  nn::Tensor loss(int step, const nn::TorchBackend& backend, Random& /*random*/) const override {
    std::vector<const WordGraph*> graphs;
    Choices senses;
    for (std::size_t i = step; i < order_.size(); i += examples()) {
      graphs.push_back(&graphs_[order_[i]]);
      data_.add_choice(*relations_[order_[i]], 1.0F / pairs_a_step_, senses);
    }
    return senses.loss(backend, (*network_)(graphs));
  }

  Evaluation evaluate(const Bundle& bundle, bool /*brief*/, Threads& threads) const override {
    return RelationData::evaluate(*relations::load_model(bundle, nn::make_cpu_backend()), data_.dev, threads);
  }

 private:
  void add_entities() {
    std::vector<Document*> lacking;
    for (std::vector<Document>* split : {&data_.train, &data_.dev}) {
      for (Document& document : *split) {
        if (document.entities.empty()) lacking.push_back(&document);
      }
    }
    if (lacking.empty()) return;
    const SyntaxParser parser(syntax_);
    parser.threads().for_each(lacking.size(), [&](std::size_t i) { parser.parse(*lacking[i]); });
  }

  void build_graphs(const WordGraphs::Options& options, const Bundle& start) {
    const WordGraphs builder(options, start);
    graphs_.clear();
    relations_.clear();
    for (const Document& document : data_.train) {
      std::vector<WordGraph> graphs = builder(document, *syntax_.budget);
      for (std::size_t i = 0; i < graphs.size(); ++i) {
        if (document.relations[i].senses.empty()) continue;
        graphs_.push_back(std::move(graphs[i]));
        relations_.push_back(&document.relations[i]);
      }
    }
  }

  std::string edge_counts() const {
    std::array<double, 2> counts = {};
    for (const WordGraph& graph : graphs_) {
      for (const WordGraph::Edge& edge : graph.nearest(false))
        ++counts[settings_.labels[edge.label] == relations::coreference_label ? 1 : 0];
    }
    return fmt::format("edges an example: {:.2f} of knowledge, {:.2f} of coreference",
                       counts[0] / graphs_.size(), counts[1] / graphs_.size());
  }

  /// Their parts of the state would never be remembered.
  void drop_unused_labels() {
    std::vector<int> numbers(settings_.labels.size(), -1);
    std::vector<std::string> used;
    for (WordGraph& graph : graphs_) {
      for (WordGraph::Edge& edge : graph.edges) {
        if (numbers[edge.label] < 0) {
          numbers[edge.label] = static_cast<int>(used.size());
          used.push_back(settings_.labels[edge.label]);
        }
        edge.label = numbers[edge.label];
      }
    }
    settings_.labels = std::move(used);
  }

  RelationData data_;
  VectorSource vectors_;
  std::string index_;
  bool coreference_;
  int pairs_a_step_;
  ParserOptions syntax_;
  Mage::Settings settings_;
  std::vector<WordGraph> graphs_;
  std::vector<const DiscourseRelation*> relations_;
  std::vector<int> order_;
  std::unique_ptr<Mage> network_;
};

}  // namespace

std::unique_ptr<Objective> make_mage_objective(Recipe& recipe) {
  return std::make_unique<MageObjective>(recipe);
}

}  // namespace danwa::train
