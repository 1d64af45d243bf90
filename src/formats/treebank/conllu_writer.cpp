#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "doc/prose.h"
#include "doc/words.h"
#include "formats/treebank/entity_notation.h"
#include "formats/treebank/relation_notation.h"
#include "formats/treebank/rows.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

template <class Id>
void put_bare_line(std::string& out, const Id& id, std::string_view form, std::string_view misc) {
  append(out, id, '\t', form, "\t_\t_\t_\t_\t_\t_\t_\t", misc.empty() ? "_" : misc, '\n');
}

void add_misc(std::string& misc, std::string_view key, std::string_view value) {
  append(misc, misc.empty() ? "" : "|", key, '=', value);
}

std::string newdoc_line(Target& target) {
  const std::string& id = target.document().id;
  return id.empty() ? "# newdoc\n" : "# newdoc id = " + target.safe_name(id, "") + '\n';
}

std::string discourse_mark(const WrittenRow& row, std::size_t id, bool with_signals) {
  const auto& [head, relation, multinuclear, height] = row.dependency;
  // GUM leaves _r out, which is only safe if the name does not end like that itself.
  const std::string_view kind = multinuclear                                           ? "_m"
                                : relation.ends_with("_m") || relation.ends_with("_r") ? "_r"
                                                                                       : "";
  std::string mark = head == no_head ? fmt::format("ROOT:{}:0", id)
                                     : fmt::format("{}{}:{}->{}:{}", relation, kind, id, head + 1, height);
  if (head == no_head ? row.signals != "_" : with_signals) mark += ':' + row.signals;
  for (const auto& edge : row.edges) {
    mark += fmt::format(";{}:{}->{}:{}:{}:{}", edge.relation, id, edge.target + 1, edge.source_height,
                        edge.target_height, edge.signals);
  }
  return mark;
}

// The last column of each word, but for SpaceAfter, which belongs to its token.
std::vector<std::string> misc_column(Target& target, DependencyScheme scheme) {
  const Document& document = target.document();
  std::vector<std::string> column = entity_marks(target);
  for (std::string& misc : column) {
    if (!misc.empty()) misc.insert(0, "Entity=");
  }
  const std::vector<std::string> relations = relation_marks(target);
  for (std::size_t word = 0; word < relations.size(); ++word) {
    if (!relations[word].empty()) add_misc(column[word], "PDTB", relations[word]);
  }
  const auto rows =
      document.rst.empty() ? std::vector<WrittenRow>() : rows_of(target, scheme, Notation::conllu);
  for (std::size_t edu = 0; edu < document.edus.size(); ++edu) {
    std::string& misc = column[target.words().first_of(edu)];
    add_misc(misc, "Seg", "B-seg");
    if (rows.empty()) continue;
    misc.insert(0, "Discourse=" + discourse_mark(rows[edu], edu + 1, !document.rst.signals.empty()) + '|');
  }
  return column;
}

class ConlluWriter {
 public:
  ConlluWriter(const Document& document, DependencyScheme scheme, Losses& losses)
      : target_(document,
                {.bare_text = true,
                 .paragraphs = true,
                 .sentences = true,
                 .signals = true,
                 .secondary_edges = true,
                 .words = true,
                 .relations = true},
                losses),
        syntax_(document.words),
        words_(target_.words().all()),
        misc_(misc_column(target_, scheme)) {}

  std::string write() && {
    const Document& document = target_.document();
    const std::vector<bool> paragraphs = target_.words().paragraph_starts();
    const std::vector<bool> sentences = target_.words().sentence_starts();
    std::string out = newdoc_line(target_);
    if (!document.entities.empty()) append(out, "# global.Entity = ", written_entity_fields, '\n');
    const std::string prefix = sentence_id_prefix(document);
    for (std::size_t start = 0, end = 0, count = 1; start < words_.size(); start = end, ++count) {
      for (++end; end < words_.size() && !sentences[end]; ++end) {
        if (paragraphs[end]) target_.lose("paragraph break(s) inside a sentence");
      }
      text_.clear();
      lines_.clear();
      for (std::size_t word = start; word < end;) word = put_token(word, start, end);
      append(out, paragraphs[start] ? "# newpar\n" : "", "# sent_id = ", prefix, count, "\n# text = ", text_,
             '\n', lines_, '\n');
    }
    return target_.finish(std::move(out));
  }

 private:
  // Writes the token that begins with word `first`, in the sentence from `start` to before `end`. Returns the
  // word after it.
  std::size_t put_token(std::size_t first, std::size_t start, std::size_t end) {
    std::size_t last = first;
    while (last + 1 < syntax_.size() && syntax_[last + 1].continues_token) ++last;
    const bool spaced = words_[last].spaced;
    std::string token_misc;
    if (!spaced && last + 1 < words_.size())
      add_misc(first == last ? misc_[first] : token_misc, "SpaceAfter", "No");
    if (first == last) {
      text_ += words_[first].text;
    } else {
      const Span token{words_[first].span.start, words_[last].span.end};
      const std::string form = target_.safe_name(prose(target_.document(), token), "");
      put_bare_line(lines_, fmt::format("{}-{}", first - start + 1, last - start + 1), form, token_misc);
      text_ += form;
    }
    if (spaced && last + 1 < end) text_ += ' ';
    for (std::size_t word = first; word <= last; ++word) put_word(word, start);
    return last + 1;
  }

  void put_word(std::size_t index, std::size_t start) {
    if (syntax_.empty()) return put_bare_line(lines_, index - start + 1, words_[index].text, misc_[index]);
    const Word& word = syntax_[index];
    append(lines_, index - start + 1, '\t', words_[index].text, '\t');
    for (const std::string* cell : {&word.lemma, &word.upos, &word.xpos, &word.features}) {
      append(lines_, target_.safe_name(*cell, ""), '\t');
    }
    const std::size_t head = word.head == no_head ? 0 : word.head - start + 1;
    append(lines_, is_attached(word) ? std::to_string(head) : "_", '\t', target_.safe_name(word.relation, ""),
           "\t_\t", misc_[index].empty() ? std::string_view("_") : misc_[index], '\n');
  }

  Target target_;
  const std::vector<Word>& syntax_;  // Empty, or one for each of `words_`.
  const std::vector<WrittenWord>& words_;
  std::vector<std::string> misc_;

  // The sentence being written.
  std::string text_;
  std::string lines_;
};

}  // namespace

std::string sentence_id_prefix(const Document& document) {
  std::string prefix = document.id.empty() ? "" : single_spaced(document.id) + '-';
  std::ranges::replace_if(
      prefix, [](unsigned char c) { return c <= ' '; }, '_');
  return prefix;
}

std::string write_conllu(const Document& document, const WriteOptions& options, Losses& losses) {
  return ConlluWriter(document, options.dependencies, losses).write();
}

std::string write_tok(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  Target target(document, {.bare_text = true, .tree = false}, losses);
  const std::vector<WrittenWord>& words = target.words().all();
  std::string out = newdoc_line(target);
  for (std::size_t word = 0, edu = 0; word < words.size(); ++word) {
    const bool begins = edu < document.edus.size() && target.words().first_of(edu) == word;
    put_bare_line(out, word + 1, words[word].text,
                  begins                  ? "Seg=B-seg"
                  : document.edus.empty() ? ""
                                          : "Seg=O");
    if (begins) ++edu;
  }
  return target.finish(out + '\n');
}

}  // namespace danwa::treebank
