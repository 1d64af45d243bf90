#include "formats/text/race.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/json_string.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "formats/text/json_value.h"

namespace danwa {
namespace {

constexpr int letters = 26;

JsonTape fields_of(const Document& passage) {
  return {passage.meta.empty() ? "{}" : passage.meta, passage.id, 1};
}

JsonValue race_list(const std::optional<JsonValue>& value, std::string_view name) {
  if (value && value->kind() == JsonKind::array) return *value;
  throw InputError(fmt::format(
      R"({} must be a list, as in {{"article": "...", "questions": ["..."], "options": [["...", "..."]]}})",
      name));
}

/// Numbers count as text: a spreadsheet writes an option such as 1999 as one.
std::vector<std::string> race_texts(const std::optional<JsonValue>& value, std::string_view name) {
  std::vector<std::string> texts;
  for (const JsonValue item : race_list(value, name)) {
    if (item.kind() != JsonKind::string && item.kind() != JsonKind::number) {
      throw InputError(
          fmt::format("item {} of {} is not text; write it as a string", texts.size() + 1, name));
    }
    texts.emplace_back(item.text());
  }
  return texts;
}

/// A to Z, then AA and so on.
std::string letter_of(std::size_t option) {
  std::string name;
  for (++option; option > 0; option = (option - 1) / letters)
    name.insert(0, 1, static_cast<char>('A' + (option - 1) % letters));
  return name;
}

}  // namespace

std::vector<Question> questions_of(const Document& passage) {
  const JsonTape fields = fields_of(passage);
  std::vector<std::string> texts = race_texts(fields.root().find("questions"), "questions");
  std::vector<Question> questions;
  for (const JsonValue options : race_list(fields.root().find("options"), "options")) {
    questions.push_back({{}, race_texts(options, fmt::format("options[{}]", questions.size()))});
  }
  if (questions.size() != texts.size()) {
    throw InputError(fmt::format("there are {} questions but {} lists of options; give each question one",
                                 texts.size(), questions.size()));
  }
  for (std::size_t i = 0; i < texts.size(); ++i) questions[i].text = std::move(texts[i]);
  return questions;
}

std::vector<int> answers_of(const Document& passage) {
  const JsonTape fields = fields_of(passage);
  std::vector<int> answers;
  for (const std::string& text : race_texts(fields.root().find("answers"), "answers")) {
    const std::string_view name = trim(text);
    if (name.empty() || name.size() > 4 ||
        !std::ranges::all_of(name, [](unsigned char c) { return c < 128 && std::isalpha(c) != 0; })) {
      throw InputError(
          fmt::format("the answer {} is not a letter; write the first option as A", json_string(text)));
    }
    int number = 0;
    for (const char letter : name) number = number * letters + std::toupper(letter) - 'A' + 1;
    answers.push_back(number - 1);
  }
  return answers;
}

std::vector<int> answers_of(const Document& passage, const std::vector<Question>& questions) {
  std::vector<int> answers = answers_of(passage);
  if (!std::ranges::equal(answers, questions, [](int answer, const Question& question) {
        return answer < std::ssize(question.options);
      })) {
    throw InputError(
        "the answers do not fit the questions; give each question the letter of one of its options");
  }
  return answers;
}

std::string write_answers(const Document& passage, const Answers& answers) {
  std::vector<std::string> best;
  std::vector<std::string> lists;
  for (const std::vector<float>& options : answers) {
    best.push_back(json_string(letter_of(std::ranges::max_element(options) - options.begin())));
    lists.push_back(fmt::format("[{:.4g}]", fmt::join(options, ",")));
  }
  std::string meta;
  const JsonTape fields = fields_of(passage);
  for (const JsonValue field : fields.root()) {
    if (field.key() == "questions" || field.key() == "options") continue;
    append_json_string(meta += meta.empty() ? R"(,"meta":{)" : ",", field.key());
    field.append_to(meta += ':');
  }
  return fmt::format(R"({{"id":{},"answers":[{}],"probabilities":[{}]{}{}}})"
                     "\n",
                     json_string(passage.id), fmt::join(best, ","), fmt::join(lists, ","), meta,
                     meta.empty() ? "" : "}");
}

}  // namespace danwa
