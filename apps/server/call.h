#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "danwa/formats.h"
#include "formats/text/json_value.h"

namespace danwa::server {

/// One request's options and input. An option stands in the query or, if the body is one JSON object, in
/// that. An endpoint asks for its options first and for its documents last, when any other option is refused.
/// Every member throws UsageError, InputError or HttpError.
class Call {
 public:
  Call(const std::multimap<std::string, std::string>& query, std::string_view content_type, std::string body);

  std::string text(const std::string& name, const std::string& absent = {});
  /// The index of the option's value; 0 if it is absent.
  std::size_t choice(const std::string& name, const std::vector<std::string_view>& words);
  int number(const std::string& name, int absent, int least, int most = 1'000'000'000);
  bool flag(const std::string& name);
  DependencyScheme scheme(const std::string& name, DependencyScheme absent = DependencyScheme::li);

  /// The documents that the body holds.
  std::vector<Document> documents();
  /// Those in a field of a JSON body: a file's contents, a document, or an array of documents.
  std::optional<std::vector<Document>> documents_in(const std::string& field);

  /// Whether the body is JSON Lines or a JSON array, to which the reply is JSON Lines however few they are.
  bool is_bulk() const { return bulk_; }

  /// The field of a record that has its text, unless an option names another.
  std::string text_field = ReadOptions().text_field;

 private:
  bool is_layer(std::string_view name) const;
  std::optional<JsonValue> field(const std::string& name) const;
  ReadOptions read_options();
  std::string implied_format() const;
  std::string record() const;
  void refuse_other_options() const;

  std::map<std::string, std::string> query_;
  std::set<std::string, std::less<>> asked_;
  std::string media_type_;
  std::string charset_;
  std::string body_;
  std::optional<JsonTape> object_;
  bool bulk_ = false;
};

}  // namespace danwa::server
