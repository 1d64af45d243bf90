#include "tasks/rst/scorers/remote.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <thread>

#include "base/cancellation.h"
#include "base/environment.h"
#include "base/http.h"
#include "base/json_string.h"
#include "base/unicode.h"
#include "formats/text/json_value.h"
#include "tasks/rst/scorers/prompts.h"

namespace danwa::rst {
namespace {

constexpr int remote_attempts = 4;
constexpr long longest_pause_seconds = 60;
constexpr int remote_span_characters = 1000;
constexpr std::size_t most_reply_bytes = 1 << 20;

Labels rst_dt_labels() {
  constexpr std::string_view either =
      "Cause Comparison Condition Contrast Evaluation Explanation Temporal Topic-Change Topic-Comment ";
  std::vector<Label> labels;
  for (const Nuclearity nuclearity : {Nuclearity::ns, Nuclearity::sn, Nuclearity::nn}) {
    const std::string names =
        std::string(either) + (nuclearity == Nuclearity::nn
                                   ? "Joint Same-unit Textual-organization"
                                   : "Attribution Background Elaboration Enablement Manner-Means Summary");
    for (const std::string_view name : split_words(names)) labels.push_back({nuclearity, std::string(name)});
  }
  return Labels(std::move(labels));
}

/// The text at a path of keys in JSON, where "" is a list's first element; empty if there is none.
std::string text_at(const std::string& json, std::initializer_list<std::string_view> path) {
  try {
    const JsonTape tape(json, "the reply", 1);
    std::optional<JsonValue> value = tape.root();
    for (const std::string_view key : path) {
      if (!value || value->kind() != (key.empty() ? JsonKind::array : JsonKind::object) ||
          value->begin() == value->end())
        return {};
      value = key.empty() ? value->begin() : value->find(key);
    }
    return value && value->kind() == JsonKind::string ? std::string(value->text()) : std::string();
  } catch (const InputError&) {
    return {};
  }
}

void pause_for(long milliseconds) {
  constexpr long step = 125;
  for (; milliseconds > 0 && !CancellationScope::current().stop_requested(); milliseconds -= step)
    std::this_thread::sleep_for(std::chrono::milliseconds(step));
}

class Remote final : public TreeModel {
 public:
  explicit Remote(const std::string& address) {
    const std::size_t mark = address.find('#');
    if (mark == address.npos)
      throw UsageError(address + ": name the server's model too, as in http://127.0.0.1:8080/v1#my-model");
    model_ = address.substr(mark + 1);
    request_ = {address.substr(0, address.find_last_not_of('/', mark - 1) + 1) + "/chat/completions",
                environment("DANWA_LLM_KEY")};
    const std::string seconds = environment("DANWA_LLM_TIMEOUT", "120");
    const char* end = seconds.data() + seconds.size();
    if (std::from_chars(seconds.data(), end, request_.timeout_seconds).ptr != end ||
        request_.timeout_seconds < 1) {
      throw UsageError("DANWA_LLM_TIMEOUT must be a whole number of seconds");
    }
    traits = {.search = Search::shift_reduce, .labels = rst_dt_labels(), .has_probabilities = false};
  }

  TreeScorer read(const Document& document, Threads& /*threads*/) const override {
    return prompted_scorer(document, traits.labels, remote_span_characters,
                           [this](const Prompt& prompt) { return choose(prompt); });
  }

 private:
  /// The schema leaves a server that honours it only the legal answers.
  std::string body_for(const Prompt& prompt) const {
    std::vector<std::string> answers(prompt.answers.size());
    std::ranges::transform(prompt.answers, answers.begin(), json_string);
    return fmt::format(
        R"({{"model":{},"temperature":0,"max_tokens":256,"messages":[{{"role":"user","content":{}}}],)"
        R"("response_format":{{"type":"json_schema","json_schema":{{"name":"choice","strict":true,"schema":)"
        R"({{"type":"object","properties":{{"answer":{{"type":"string","enum":[{}]}}}},)"
        R"("required":["answer"],"additionalProperties":false}}}}}}}})",
        json_string(model_), json_string(prompt.text), fmt::join(answers, ","));
  }

  std::vector<float> choose(const Prompt& prompt) const {
    for (int attempt = 1;; ++attempt) {
      if (CancellationScope::current().stop_requested()) throw Cancelled();
      std::string body;
      const HttpReply reply = http_post(request_, body_for(prompt), [&](std::string_view more) {
        if ((body += more).size() > most_reply_bytes)
          throw FileError(request_.url + ": the reply is over 1 MiB; check the address");
      });
      std::string fault = reply.failure;
      if (fault.empty() && reply.status / 100 == 2) {
        const std::string answer = text_at(text_at(body, {"choices", "", "message", "content"}), {"answer"});
        std::vector<float> chances(prompt.answers.size());
        std::ranges::transform(prompt.answers, chances.begin(),
                               [&](const std::string& one) { return one == answer ? 1 : 0; });
        if (std::ranges::max(chances) > 0) return chances;
        fault = text_at(body, {"choices", "", "finish_reason"}) == "length"
                    ? "the reply ran out of tokens before an answer, as a model's does that reasons first"
                    : "the reply has none of the legal answers, so the server may not honour response_format";
      } else if (fault.empty()) {
        // OpenAI's shape, then those of other servers.
        const std::string message =
            text_at(body, {"error", "message"}) + text_at(body, {"error"}) + text_at(body, {"message"});
        fault = fmt::format("status {} {}", reply.status, json_string(message));
      }
      const bool lasting =
          reply.status / 100 == 3 || (reply.status / 100 == 4 && reply.status != 408 && reply.status != 429);
      if (lasting || attempt == remote_attempts) {
        throw FileError(
            fmt::format("{}: {} (attempt {}); check the server, the model's name and DANWA_LLM_KEY",
                        request_.url, fault, attempt));
      }
      const long asked = std::strtol(reply.header("retry-after").c_str(), nullptr, 10);
      pause_for(std::max(1000 * std::clamp(asked, 0L, longest_pause_seconds), 125L << 2 * (attempt - 1)));
    }
  }

  HttpRequest request_;
  std::string model_;
};

}  // namespace

std::unique_ptr<TreeModel> remote_tree_model(const std::string& address) {
  return std::make_unique<Remote>(address);
}

}  // namespace danwa::rst
