#include "tokenize/tokenizer_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "danwa/error.h"

namespace danwa {
namespace {

constexpr std::size_t max_setting_path_bytes = 256;
constexpr std::int32_t max_piece_id = 1 << 24;

}  // namespace

/// Streams the vocabulary and merges to their places, as a JSON tree of them takes longer to build than a
/// short text takes to parse.
class TokenizerFile::Reader final : public nlohmann::json::json_sax_t {
 public:
  explicit Reader(TokenizerFile& file) : file_(file) {}

  bool null() override { return scalar("null"); }
  bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override {
    return number_float(static_cast<double>(value), std::to_string(value));
  }
  bool number_float(number_float_t value, const string_t& text) override {
    if (place() != Place::scored_piece || open_.back().items++ != 1) return scalar(text);
    file_.scores.push_back(value);
    return true;
  }
  bool binary(binary_t& /*value*/) override { return false; }

  bool number_unsigned(number_unsigned_t value) override {
    if (place() != Place::vocabulary || value > max_piece_id) {
      return number_float(static_cast<double>(value), std::to_string(value));
    }
    add_piece(key_, static_cast<std::int32_t>(value));
    return true;
  }

  bool string(string_t& value) override {
    if (place() == Place::scored_piece && open_.back().items++ == 0) {
      add_piece(value, static_cast<std::int32_t>(file_.scores.size()));
    } else if (place() == Place::merge) {
      file_.merges.push_back(value);
    } else if (const std::size_t space = value.find(' '); place() == Place::merges && space != value.npos) {
      file_.merges.push_back(value.substr(0, space));
      file_.merges.push_back(value.substr(space + 1));
    } else {
      scalar(value);
    }
    return true;
  }

  bool key(string_t& key) override {
    key_ = key;
    return true;
  }

  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool start_array(std::size_t /*size*/) override {
    if (place() == Place::scored_pieces) {
      open_.push_back({.place = Place::scored_piece});
    } else if (place() == Place::merges) {
      open_.push_back({.place = Place::merge, .items = file_.merges.size()});
    } else {
      open(true);
    }
    return true;
  }

  bool parse_error(std::size_t byte, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    file_.fail(fmt::format("not valid JSON at byte {}", byte));
  }

 private:
  enum class Place { settings, vocabulary, merges, merge, scored_pieces, scored_piece };

  struct Container {
    Place place = Place::settings;
    std::size_t items = 0;  // For one merge, the halves before it.
    bool array = false;
    std::string prefix = {};
  };

  Place place() const { return open_.back().place; }

  void add_piece(const std::string& piece, std::int32_t id) {
    file_.vocabulary.add(piece, id);
    file_.size_ = std::max(file_.size_, id + 1);
  }

  std::string next_path() {
    if (place() == Place::scored_pieces || place() == Place::scored_piece) fail_score();
    if (place() == Place::vocabulary) file_.fail(fmt::format("the piece '{}' has no valid id", key_));
    if (place() != Place::settings) fail_merge();
    Container& parent = open_.back();
    std::string path = parent.prefix + (parent.array ? std::to_string(parent.items++) : key_);
    if (path.size() > max_setting_path_bytes) file_.fail("its settings are nested too deeply");
    return path;
  }

  bool scalar(const std::string& value) {
    if (std::string path = next_path(); value != "null") file_.settings_[std::move(path)] = value;
    return true;
  }

  bool open(bool array) {
    const std::string path = next_path();
    if (path == "model.vocab" && file_.size_ > 0) file_.fail("it has two vocabularies");
    const Place inside = path == "model.vocab" ? (array ? Place::scored_pieces : Place::vocabulary)
                         : path == "model.merges" && array ? Place::merges
                                                           : Place::settings;
    open_.push_back({.place = inside, .array = array, .prefix = open_.size() == 1 ? "" : path + '.'});
    return true;
  }

  bool close() {
    if (place() == Place::merge && file_.merges.size() != open_.back().items + 2) fail_merge();
    if (place() == Place::scored_piece && open_.back().items != 2) fail_score();
    open_.pop_back();
    return true;
  }

  [[noreturn]] void fail_score() const {
    file_.fail("an entry of the vocabulary is not a piece and its score");
  }
  [[noreturn]] void fail_merge() const { file_.fail("a merge is not a pair of pieces"); }

  TokenizerFile& file_;
  std::vector<Container> open_ = std::vector<Container>(1);
  std::string key_;
};

TokenizerFile::TokenizerFile(std::string_view json, std::string name) : name_(std::move(name)) {
  Reader reader(*this);
  nlohmann::json::sax_parse(json.begin(), json.end(), &reader);
  read_added_tokens();
}

void TokenizerFile::read_added_tokens() {
  for (int index = 0;; ++index) {
    const std::string token = fmt::format("added_tokens.{}.", index);
    if (!settings_.contains(token + "id")) return;
    const std::int32_t id = number(token + "id");
    size_ = std::max(size_, id + 1);
    // An ordinary added token would have to be found in the text before anything else.
    require(token + "special", {"true"});
    specials_.add(setting(token + "content"), id);
  }
}

std::string TokenizerFile::setting(const std::string& path, std::string_view absent) const {
  const auto found = settings_.find(path);
  return found == settings_.end() ? std::string(absent) : found->second;
}

bool TokenizerFile::flag(const std::string& path, bool absent) const {
  require(path, {"true", "false", "null"});
  return settings_.contains(path) ? setting(path) == "true" : absent;
}

std::int32_t TokenizerFile::number(const std::string& path) const {
  const std::string text = setting(path);
  std::int32_t value = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr != end || value < 0 || value > max_piece_id) {
    fail(fmt::format("{} is {}, not a number from 0 to {}", path, text, max_piece_id));
  }
  return value;
}

void TokenizerFile::require(const std::string& path,
                            std::initializer_list<std::string_view> supported) const {
  const std::string value = setting(path);
  if (std::ranges::find(supported, value) == supported.end()) refuse(path, value);
}

void TokenizerFile::refuse(const std::string& path, const std::string& value) const {
  throw ModelError(
      fmt::format("{}: {} is {}, which danwa does not support; use an encoder with BERT's, RoBERTa's or "
                  "XLM-R's kind of tokenizer",
                  name_, path, value));
}

std::int32_t TokenizerFile::special(std::initializer_list<std::string_view> spellings) const {
  for (const std::string_view spelling : spellings) {
    for (const Vocabulary* pieces : {&specials_, &vocabulary}) {
      if (const std::int32_t id = pieces->find(spelling); id != no_piece) return id;
    }
  }
  fail(fmt::format("the special token {} is missing", *spellings.begin()));
}

std::vector<std::int32_t> TokenizerFile::special_ids() const {
  std::vector<std::int32_t> ids;
  specials_.for_each([&](std::string_view /*piece*/, std::int32_t id) { ids.push_back(id); });
  return ids;
}

void TokenizerFile::fail(const std::string& fault) const {
  throw ModelError(fmt::format("{}: {}; get a fresh copy of the model", name_, fault));
}

}  // namespace danwa
