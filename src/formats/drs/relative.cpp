#include <algorithm>
#include <charconv>
#include <map>

#include "base/unicode.h"
#include "formats/drs/common.h"
#include "formats/drs/drs.h"
#include "formats/drs/signature.h"

namespace danwa::drs {
namespace {

bool introduces(const Fields& fields) {
  return fields.size() == 3 && fields[1] == "REF" && !is_constant(fields[2]);
}

/// Numbers the variables of one DRS.
class Numbering {
 public:
  explicit Numbering(const std::vector<Clause>& clauses) {
    for (const Clause& clause : clauses) {
      if (introduces(clause.fields)) referents_.emplace(clause.fields[2], referents_.size() + 1);
    }
    for (const Clause& clause : clauses) {
      const auto found = operator_of(clause.fields);
      for (std::size_t at = 0; at < clause.fields.size(); ++at) {
        if (at == 0 || (found && found->types[at] == 'b' && !referents_.contains(clause.fields[at])))
          boxes_.emplace(clause.fields[at], 0);
      }
    }
  }

  /// A second REF of a referent names it by its index.
  void append(const Fields& fields, std::vector<std::string>& tokens) {
    const bool introduction = introduces(fields) && referents_[fields[2]] > introduced_;
    for (std::size_t at = 0; at < (introduction ? 2 : fields.size()); ++at) {
      const std::string& field = fields[at];
      const bool literal = at == 1 || field.find('"') != std::string::npos || is_dangling(field);
      tokens.push_back(literal ? one_word(field) : boxes_.contains(field) ? box(field) : referent(field));
    }
    introduced_ += introduction;
  }

 private:
  std::string box(std::string_view name) {
    int& number = boxes_[name];
    if (number > 0) return '$' + std::to_string(number - seen_boxes_);
    number = ++seen_boxes_;
    return std::string(new_box);
  }

  /// One that no REF introduces gets an index past the last REF, so that the DRS stays ill-formed.
  std::string referent(std::string_view name) const {
    const auto known = referents_.find(name);
    return '@' + std::to_string((known != referents_.end() ? known->second : std::ssize(referents_) + 1) -
                                introduced_);
  }

  std::map<std::string_view, int> boxes_, referents_;
  int introduced_ = 0;
  int seen_boxes_ = 0;
};

/// The variable that an index such as @-1 stands for, where `now` of `all` are known; else the token.
std::string variable_for(std::string_view token, char letter, int now, int all) {
  int offset = 0;
  const auto [end, error] = std::from_chars(token.begin() + 1, token.end(), offset);
  if (error != std::errc() || end != token.end() || offset < 1 - now || offset > all - now)
    return std::string(token);
  return letter + std::to_string(now + offset);
}

}  // namespace

std::vector<std::string> relative_tokens(const std::vector<Clause>& clauses) {
  Numbering numbering(clauses);
  std::vector<std::string> tokens;
  for (const Clause& clause : clauses) {
    if (!tokens.empty()) tokens.emplace_back(clause_break);
    numbering.append(clause.fields, tokens);
  }
  return tokens;
}

std::vector<Clause> clauses_of_relative(std::span<const std::string_view> tokens) {
  std::vector<Clause> clauses;
  for (auto start = tokens.begin(); start != tokens.end();) {
    const auto end = std::find(start, tokens.end(), clause_break);
    if (end != start) clauses.push_back({{start, end}});
    start = end == tokens.end() ? end : end + 1;
  }
  const auto is_reference = [](const Clause& clause) {
    return clause.fields.size() == 2 && clause.fields[1] == "REF";
  };
  const auto referents = static_cast<int>(std::ranges::count_if(clauses, is_reference));
  int boxes = 0;
  int introduced = 0;
  for (Clause& clause : clauses) {
    for (std::string& field : clause.fields) {
      if (field == new_box) {
        field = 'b' + std::to_string(++boxes);
      } else if (field.starts_with('$')) {
        field = variable_for(field, 'b', boxes, boxes);
      } else if (field.starts_with('@')) {
        field = variable_for(field, 'x', introduced, referents);
      }
    }
    if (is_reference(clause)) clause.fields.push_back('x' + std::to_string(++introduced));
  }
  return clauses;
}

std::vector<Document> read_relative(std::string_view text, const std::string& /*name*/,
                                    const ReadOptions& /*options*/) {
  Collection collection;
  while (!text.empty()) {
    const std::vector<std::string_view> tokens = split_words(treebank::take_line(text));
    if (!tokens.empty()) collection.add({}).clauses = clauses_of_relative(tokens);
  }
  return std::move(collection).finish();
}

std::string write_relative(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  lose_other_layers(document, losses);
  lose_spaces(document, losses);
  lose_alignments(document, losses);
  const auto& all = document.drs;
  lose(losses, "text(s)", std::ranges::count_if(all, [](const Drs& drs) { return drs.span.size() > 0; }));
  lose(losses, "id(s)", std::ranges::count_if(all, [](const Drs& drs) { return !drs.id.empty(); }));
  lose(losses, "mark(s) of SBN", std::ranges::count(all, true, &Drs::sbn));
  std::string output;
  for (const Drs& drs : all) {
    if (drs.clauses.empty()) output.append(clause_break) += ' ';
    for (const std::string& token : relative_tokens(drs.clauses)) (output += token) += ' ';
    output.back() = '\n';
  }
  return output;
}

}  // namespace danwa::drs
