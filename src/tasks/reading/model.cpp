#include "tasks/reading/model.h"

#include <utility>

#include "nn/loading.h"
#include "structure/split_decoders.h"

namespace danwa::reading {

Model::Model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend)
    : backend_(std::move(backend)),
      tokenizer_(tokenizer_of(bundle)),
      network_(nn::network_in<Network>(bundle, *backend_, *tokenizer_)) {}

Answers Model::answer(const Document& document, std::span<const Question> questions, Threads& threads) const {
  const std::vector<Branch> branches = branches_of(questions, *tokenizer_);
  const Passage passage(document, settings(), *tokenizer_);
  const std::vector<View> views = network_.views(passage, branches);
  std::vector<float> scores(branches.size());
  threads.for_each(views.size(), [&](std::size_t number) {
    const std::span view(&views[number], 1);
    const std::vector<Network::ViewWindow> windows = Network::windows_of(view);
    std::vector<nn::Tensor> tokens(windows.size());
    std::vector<nn::Tensor> pooled(windows.size());
    threads.for_each(windows.size(), [&](std::size_t i) {
      Network::Reading reading = network_.read({&windows[i], 1});
      tokens[i] = std::move(reading.tokens);
      pooled[i] = std::move(reading.branches);
    });
    const Network::Reading whole{tokens[0] ? backend_->join_rows(std::exchange(tokens, {})) : nn::Tensor(),
                                 backend_->join_rows(pooled)};
    std::ranges::copy(backend_->values(network_.scores(view, whole)),
                      scores.begin() + (view[0].branches.data() - branches.data()));
  });
  Answers answers;
  auto next = scores.begin();
  for (const Question& question : questions) {
    softmax(answers.emplace_back(next, next + std::ssize(question.options)));
    next += std::ssize(question.options);
  }
  return answers;
}

}  // namespace danwa::reading
