#include "train/static_vectors.h"

#include "formats/text/word_vectors.h"
#include "nn/cpu/kernels.h"

namespace danwa::train {

int VectorSource::add_to(Bundle& start, const std::string& name, std::vector<std::string>& words) const {
  StaticVectors vectors = read_static_vectors(file_, most_words_);
  words = std::move(vectors.words);
  const int width = nn::cpu::round_up(vectors.width);
  std::vector<float> values((1 + words.size()) * width);
  for (std::size_t i = 0; i < words.size(); ++i)
    std::copy_n(&vectors.values[i * vectors.width], vectors.width, &values[(1 + i) * width]);
  start.weights[name] = Array::of(std::move(values), {1 + std::ssize(words), width});
  return width;
}

}  // namespace danwa::train
