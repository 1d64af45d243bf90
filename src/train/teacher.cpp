#include "train/teacher.h"

#include <fmt/core.h>

#include <cmath>

#include "base/files.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "danwa/formats.h"
#include "formats/text/json.h"
#include "nn/adapter.h"
#include "nn/cpu/backend.h"
#include "tasks/rst/tree_builder.h"

namespace danwa::train {
namespace {

constexpr float ruled_out = -1e4F;
constexpr float least_kept_chance = 1e-3F;
constexpr std::size_t max_lesson_bytes = 1 << 24;  // Offsets are stored as floats.

/// Counts the characters before a byte that are not spaces. It is asked in text order.
class LetterCounter {
 public:
  explicit LetterCounter(std::string_view text) : text_(text) {}

  int before(std::size_t byte) {
    while (at_ < byte) count_ += is_space(next_code_point(text_, at_)) ? 0 : 1;
    return count_;
  }

 private:
  std::string_view text_;
  std::size_t at_ = 0;
  int count_ = 0;
};

std::string lesson_checksum(const Safetensors& lesson) {
  std::string sums = lesson.metadata.contains("document") ? lesson.metadata.at("document") : "";
  for (const auto& [name, array] : lesson.arrays) sums += name + checksum(array.bytes);
  return checksum(sums);
}

Safetensors packed(const Document& document, const rst::Segmentation& text) {
  std::map<std::string, std::vector<float>> lists = {{"chances", {}}};
  for (std::size_t edu = 0; edu < text.lengths.size(); ++edu) {
    lists["lengths"].push_back(static_cast<float>(text.lengths[edu]));
    lists["levels"].push_back(static_cast<float>(text.levels[edu]));
    std::ranges::copy(text.vectors[edu], std::back_inserter(lists["vectors"]));
  }
  for (const rst::BreakChance& chance : text.chances) {
    const bool taken = std::ranges::binary_search(document.edus, std::size_t{chance.start}, {}, &Span::start);
    if (!taken && 1 - chance.classes[rst::no_break] < least_kept_chance) continue;
    lists["chances"].push_back(static_cast<float>(chance.start));
    std::ranges::copy(chance.classes, std::back_inserter(lists["chances"]));
  }
  Safetensors lesson{{}, {{"document", write_document(document, {.format = "json"})}}};
  for (const auto& [name, values] : lists) lesson.arrays[name] = Array::of(values, {std::ssize(values)});
  lesson.metadata["checksum"] = lesson_checksum(lesson);
  return lesson;
}

rst::Segmentation unpacked(const Arrays& arrays, int width) {
  rst::Segmentation text;
  for (const float length : arrays.at("lengths").floats()) text.lengths.push_back(static_cast<int>(length));
  for (const float level : arrays.at("levels").floats()) {
    text.levels.push_back(static_cast<rst::Level>(static_cast<int>(level)));
  }
  const std::vector<float> vectors = arrays.at("vectors").floats();
  for (auto row = vectors.begin(); row != vectors.end(); row += width)
    text.vectors.emplace_back(row, row + width);
  const std::vector<float> chances = arrays.at("chances").floats();
  for (auto row = chances.begin(); row != chances.end(); row += 1 + rst::break_classes) {
    text.chances.push_back({static_cast<std::uint32_t>(row[0]), {row[1], row[2], row[3]}});
  }
  return text;
}

/// None if the file is missing or damaged.
std::optional<Safetensors> kept_lesson(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) return std::nullopt;
  try {
    Safetensors lesson = read_safetensors(file);
    return lesson.metadata["checksum"] == lesson_checksum(lesson) ? std::optional(lesson) : std::nullopt;
  } catch (const ModelError&) {
    return std::nullopt;
  }
}

}  // namespace

Lesson::Lesson(const rst::Network& teacher, Document document, rst::Segmentation text,
               std::span<const Label> labels)
    : teacher_(&teacher), document_(std::move(document)), chances_(std::move(text.chances)) {
  for (const std::vector<float>& row : text.vectors) vectors_.insert(vectors_.end(), row.begin(), row.end());
  units_ = rst::units_of(teacher, text);
  const std::vector<Label>& own = teacher.settings.labels;
  for (const Label& label : labels) columns_.push_back(std::ranges::find(own, label) - own.begin());
}

std::vector<float> Lesson::break_scores(const Document& spelled, std::span<const Token> tokens) const {
  std::map<int, const rst::BreakChance*> by_letter;
  LetterCounter theirs(document_.text);
  for (const rst::BreakChance& chance : chances_) by_letter[theirs.before(chance.start)] = &chance;
  std::vector<float> scores;
  LetterCounter ours(spelled.text);
  for (const Token& token : tokens) {
    std::array<float, rst::break_classes> classes = {1, 0, 0};
    // Of tokens that share a start, the first takes the break.
    if (const auto found = by_letter.extract(ours.before(token.start))) classes = found.mapped()->classes;
    if (token.edu_break == Break::forced && classes[rst::no_break] > 0.5F)
      classes = {0, 0, 1};  // A paragraph.
    for (const float chance : classes) scores.push_back(chance > 0 ? std::log(chance) : ruled_out);
  }
  return scores;
}

std::vector<float> Lesson::split_scores(std::span<const Split> splits) const {
  return teacher_->backend.values(teacher_->splits(teacher_->splits.tables(units_), splits));
}

std::vector<float> Lesson::label_scores(std::span<const Split> splits) const {
  const std::vector<float> own =
      teacher_->backend.values(teacher_->labels(teacher_->labels.tables(units_), splits));
  const std::size_t width = teacher_->settings.labels.size();
  std::vector<float> scores;
  for (std::size_t row = 0; row < splits.size(); ++row) {
    for (const std::size_t column : columns_)
      scores.push_back(column < width ? own[row * width + column] : ruled_out);
  }
  return scores;
}

Teacher::Teacher(const std::string& model, const std::filesystem::path& cache, const Resources& resources)
    : threads_(&resources.threads),
      bundle_(nn::read_whole_bundle(find_bundle(model), resources.hub, resources.threads)),
      model_(bundle_, resources.device == "cpu"
                          ? nn::make_cpu_backend()
                          : nn::make_torch_backend({resources.device, threads_->count()})) {
  std::map<std::string, std::string> sums = read_bundle_manifest(find_bundle(model)).checksums;
  folder_ = cache / checksum(sums[manifest_file] + sums[weights_file]);
}

Lesson Teacher::lesson(Document text, std::span<const Label> labels) const {
  if (text.text.size() > max_lesson_bytes) {
    throw LimitError(fmt::format("{}: a text to learn from may have 16 MiB; cut it into documents", text.id));
  }
  const auto file = folder_ / (checksum(write_document(text, {.format = "json"})) + ".safetensors");
  std::optional<Safetensors> kept = kept_lesson(file);
  if (!kept) {
    const rst::Segmentation reading = model_.annotate(text, {.detail = rst::Detail::chances}, *threads_);
    kept = packed(text, reading);
    write_file(file, write_safetensors(*kept));
  }
  return {model_.network(), std::move(read_json(kept->metadata["document"], file, {}).at(0)),
          unpacked(kept->arrays, settings().sizes.edu), labels};
}

}  // namespace danwa::train
