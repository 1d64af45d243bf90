#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/unicode.h"
#include "doc/words.h"
#include "formats/losses.h"
#include "formats/treebank/entity_notation.h"
#include "formats/treebank/relation_notation.h"
#include "formats/treebank/rows.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

// A token as the text has it. Most are one word; "don't" is two.
struct SurfaceToken {
  std::string_view form;
  bool spaced = true;
  std::size_t first_word = 0;
};

struct WordLine {
  std::string_view form;
  std::string_view misc;
  std::array<std::string_view, 6> tags;  // Lemma, UPOS, XPOS, features, head and relation; empty for `_`.
};

// The value of a key in the last column.
std::optional<std::string_view> misc_value(std::string_view misc, std::string_view key) {
  while (!misc.empty()) {
    std::string_view item = take_until(misc, '|');
    if (take_until(item, '=') == key) return item;
  }
  return std::nullopt;
}

std::size_t unread_items(std::string_view misc) {
  constexpr std::array<std::string_view, 7> read = {"_",    "BeginSeg", "Discourse", "Entity",
                                                    "PDTB", "Seg",      "SpaceAfter"};
  std::size_t count = 0;
  while (!misc.empty()) {
    std::string_view item = take_until(misc, '|');
    count += std::ranges::find(read, take_until(item, '=')) == read.end() ? 1 : 0;
  }
  return count;
}

// Where each form lies in `text`, or nothing unless the text is just those forms and spaces.
template <class Item>
std::optional<std::vector<Span>> find_forms(std::string_view text, std::span<const Item> items) {
  std::vector<Span> spans;
  std::string_view rest = text;
  for (const Item& item : items) {
    rest = trim(rest);
    if (!rest.starts_with(item.form)) return std::nullopt;
    const std::size_t start = rest.data() - text.data();
    spans.push_back({start, start + item.form.size()});
    rest.remove_prefix(item.form.size());
  }
  return rest.empty() ? std::optional(spans) : std::nullopt;
}

// One document of a CoNLL-U file, or of a DISRPT tok file, which has the same columns and no sentences.
class ConlluDocument {
 public:
  // `entity_fields` is the last `# global.Entity`, which holds for the rest of the file.
  ConlluDocument(Source source, bool tok, std::string_view& entity_fields)
      : source_(source), tok_(tok), entity_fields_(entity_fields) {}
  ConlluDocument(const ConlluDocument&) = delete;
  ConlluDocument& operator=(const ConlluDocument&) = delete;
  ~ConlluDocument() = default;

  // Reads up to the next `# newdoc`.
  Document read(std::string_view& rest, DependencyScheme scheme) {
    for (bool begun = false; !rest.empty();) {
      const std::string_view before = rest;
      std::string_view line = take_line(rest);
      if (trim(line).empty()) {
        end_sentence();
      } else if (!line.starts_with('#')) {
        begun = true;
        word_line(line);
      } else if (const std::string_view key = trim(take_until(line, '=').substr(1));
                 !key.starts_with("newdoc")) {
        comment(key, trim(line));
      } else if (std::exchange(begun, true)) {
        rest = before;
        break;
      } else {
        document_.id = trim(line);
      }
    }
    if (rest.empty()) expect_whole_sentence();
    end_sentence();
    end_edu();
    if (!rows_.empty())
      document_.rst = tree_of_rows(source_, rows_, scheme, {source_, spans_, Notation::conllu});
    document_.entities = entities_.finish(document_.words);
    document_.relations = relations_in(source_, relation_marks_, spans_);
    // Lines that only carry EDUs are cut at spaces, and are no syntactic words.
    if (!annotated_ && document_.entities.empty() && !document_.edus.empty())
      document_.words = std::vector<Word>();
    lose(document_.unread, "empty node(s)", unread_.empty_nodes);
    lose(document_.unread, "set(s) of enhanced dependencies", unread_.enhanced);
    lose(document_.unread, "comment(s)", unread_.comments);
    lose(document_.unread, "item(s) of the last column", unread_.items);
    return std::move(document_);
  }

 private:
  void comment(std::string_view key, std::string_view value) {
    if (key == "global.Entity") {
      entity_fields_ = value;
      return;
    }
    if (key != "text" && !key.starts_with("newpar")) {
      // The writer gives an id of this form again.
      const std::string number = std::to_string(document_.sentences.size() + 1);
      if (key != "sent_id" || value != sentence_id_prefix(document_) + number) ++unread_.comments;
      return;
    }
    if (!words_.empty()) end_sentence();
    if (key == "text") sentence_text_ = value;
    if (key == "newpar" || key == "newpar id") builder_.end_paragraph();
  }

  void word_line(std::string_view line) {
    constexpr std::size_t columns = 10;
    const std::vector<std::string_view> cells = cells_of(source_, line, columns, columns);
    std::string_view id = trim(cells.front());
    const std::string_view misc = trim(cells.back());
    const bool empty_node = id.find('.') != std::string_view::npos;
    if (!tok_ && id.find('-') == std::string_view::npos)
      entities_.add_node(!empty_node, misc_value(misc, "Entity").value_or(""), entity_fields_);
    unread_.empty_nodes += empty_node ? 1 : 0;
    if (empty_node) return;
    unread_.enhanced += trim(cells[8]) != "_" ? 1 : 0;
    unread_.items += unread_items(misc);
    const std::optional<int> number = number_in(take_until(id, '-'));
    const std::string_view form = trim(cells[1]);
    if (!number || form.empty()) source_.fail(line.data(), "expected a word's number and its form; add them");
    if (!id.empty() && tok_) return;
    if (!tok_ && *number != std::ssize(words_) + 1) {
      source_.fail(line.data(),
                   fmt::format("word {} stands where word {} belongs; number each sentence's words "
                               "from 1, with a blank line between sentences only",
                               *number, words_.size() + 1));
    }
    if (!id.empty() || *number > inside_until_)
      tokens_.push_back({form, misc_value(misc, "SpaceAfter") != "No", words_.size()});
    if (id.empty()) {
      WordLine& word = words_.emplace_back(WordLine{form, misc, {}});
      for (std::size_t tag = 0; tag < word.tags.size(); ++tag) {
        if (const std::string_view cell = trim(cells[tag + 2]); cell != "_") word.tags[tag] = cell;
        annotated_ = annotated_ || !word.tags[tag].empty();
      }
    } else {
      inside_until_ = number_in(id).value_or(0);
    }
  }

  // A file that is cut off after a line ends in a sentence whose tokens stop short of its text.
  void expect_whole_sentence() const {
    std::string_view rest = sentence_text_;
    for (const SurfaceToken& token : tokens_) {
      if (!rest.starts_with(token.form)) return;
      rest = trim(rest.substr(token.form.size()));
    }
    if (!tokens_.empty() && !rest.empty()) {
      source_.fail(sentence_text_.data(),
                   "this text goes on after its last word line; the file may be cut off");
    }
  }

  // The text is that of `# text` or, where that is missing or not the tokens', the tokens themselves.
  std::vector<Span> append_sentence() {
    std::optional<std::vector<Span>> spans = find_forms<SurfaceToken>(sentence_text_, tokens_);
    if (spans) {
      const std::size_t start = builder_.append(sentence_text_, spaced_).start;
      for (Span& span : *spans) span = {start + span.start, start + span.end};
      spaced_ = tokens_.back().spaced;
      return std::move(*spans);
    }
    std::vector<Span> appended;
    for (const SurfaceToken& token : tokens_)
      appended.push_back(builder_.append(token.form, std::exchange(spaced_, token.spaced)));
    return appended;
  }

  void end_sentence() {
    if (tokens_.empty() && !sentence_text_.empty()) {
      source_.fail(sentence_text_.data(), "this sentence has no word lines; the file may be cut off");
    }
    if (tokens_.empty()) return;
    const std::vector<Span> spans = append_sentence();
    if (!tok_) document_.sentences.push_back({spans.front().start, spans.back().end});
    for (std::size_t token = 0; token < tokens_.size(); ++token) {
      const std::size_t end = token + 1 < tokens_.size() ? tokens_[token + 1].first_word : words_.size();
      if (end == tokens_[token].first_word)
        source_.fail(tokens_[token].form.data(), "this token has no words; add them");
      add_words(spans[token],
                std::span(words_).subspan(tokens_[token].first_word, end - tokens_[token].first_word));
    }
    if (!tok_) attach_words();
    tokens_.clear();
    words_.clear();
    sentence_text_ = {};
    inside_until_ = -1;
  }

  // Words that are not pieces of their token, as "de" and "le" of "du", each stand for all of it.
  void add_words(Span token, std::span<const WordLine> words) {
    const auto pieces = words.size() > 1 ? find_forms(document_.slice(token), words) : std::nullopt;
    for (std::size_t index = 0; index < words.size(); ++index) {
      const Span span =
          pieces ? Span{token.start + (*pieces)[index].start, token.start + (*pieces)[index].end} : token;
      const std::string_view misc = words[index].misc;
      const auto discourse = misc_value(misc, "Discourse");
      if (discourse || misc_value(misc, "Seg") == "B-seg" || misc_value(misc, "BeginSeg") == "Yes") {
        begin_edu(span, discourse, misc.data());
      }
      if (const auto mark = misc_value(misc, "PDTB")) relation_marks_.push_back(*mark);
      spans_.push_back(span);
      if (!tok_) add_word(span, words[index], index > 0);
    }
  }

  void add_word(Span span, const WordLine& line, bool continues_token) {
    Word& word = document_.words.emplace_back(Word{.span = span, .continues_token = continues_token});
    if (line.form != document_.slice(span)) word.form = line.form;
    word.lemma = line.tags[0];
    word.upos = line.tags[1];
    word.xpos = line.tags[2];
    word.features = line.tags[3];
  }

  // Gives the sentence's words their heads.
  void attach_words() {
    const int end = static_cast<int>(document_.words.size());
    const int first = end - static_cast<int>(words_.size());
    for (int index = first; index < end; ++index) {
      const std::string_view head = words_[index - first].tags[4];
      const std::string_view relation = words_[index - first].tags[5];
      if (head.empty()) continue;
      const std::optional<int> number = number_in(head);
      if (!number || *number > end - first) {
        source_.fail(head.data(),
                     fmt::format("the head is {}, but the sentence's words end at {}; correct it, "
                                 "and check that the file is not cut off",
                                 in_quotes(head), end - first));
      }
      document_.words[index].head = *number == 0 ? no_head : first + *number - 1;
      document_.words[index].relation = *number == 0 && relation.empty() ? "root" : relation;
    }
    if (const std::optional<int> word = word_in_cycle(document_.words, first, end)) {
      source_.fail(words_[*word - first].form.data(),
                   "this word is its own ancestor; break the cycle of heads");
    }
  }

  void end_edu() {
    if (!document_.edus.empty()) document_.edus.back().end = spans_.back().end;
  }

  void begin_edu(Span word, std::optional<std::string_view> discourse, const char* place) {
    if (document_.edus.empty() && !spans_.empty()) {
      source_.fail(place, "this is the first EDU, but words come before it; mark the first word too");
    }
    if (!spans_.empty() && word.start < spans_.back().end) {
      source_.fail(place,
                   "an EDU begins inside a token that cannot be cut; mark the token's first word instead");
    }
    if (rows_.size() != (discourse ? document_.edus.size() : 0)) {
      source_.fail(place, "some EDUs have Discourse= and some do not; give it to all or to none");
    }
    end_edu();
    document_.edus.push_back(word);
    if (discourse) read_discourse(*discourse);
  }

  // relation:id->head:height:signals, and for each secondary edge ;relation:id->target:height:height:signals
  void read_discourse(std::string_view marks) {
    ReadRow row{.place = marks.data()};
    std::string_view mark = take_until(marks, ';');
    const std::string_view relation = take_until(mark, ':');
    std::string_view ends = take_until(mark, ':');
    expect_id(source_, take_until(ends, '-'), rows_.size());
    const std::string_view height = take_until(mark, ':');
    if (!ends.empty()) row.dependency = dependency_in(source_, after_arrow(ends), relation, height);
    row.signals = mark;
    while (!marks.empty()) {
      mark = take_until(marks, ';');
      const std::string_view name = take_until(mark, ':');
      const std::string_view target = after_arrow(take_until(mark, ':'));
      row.edges.push_back(edge_in(source_, target, name, mark));
    }
    rows_.push_back(std::move(row));
  }

  static std::string_view after_arrow(std::string_view ends) {
    take_until(ends, '>');
    return ends;
  }

  Source source_;
  bool tok_;
  std::string_view& entity_fields_;
  Document document_;
  TextBuilder builder_{document_};
  std::vector<Span> spans_;  // Of all words so far.
  std::vector<ReadRow> rows_;
  std::vector<std::string_view> relation_marks_;
  EntityReader entities_{source_};
  bool spaced_ = true;
  bool annotated_ = false;  // Whether any word has a lemma, a tag or a head.
  struct {
    std::size_t empty_nodes = 0, enhanced = 0, comments = 0, items = 0;
  } unread_;

  // The sentence being read.
  std::string_view sentence_text_;
  std::vector<SurfaceToken> tokens_;
  std::vector<WordLine> words_;
  int inside_until_ = -1;  // The number of the last word of a token of several.
};

std::vector<Document> read_columns(Source source, bool tok, DependencyScheme scheme) {
  std::vector<Document> documents;
  std::string_view entity_fields;
  for (std::string_view rest = source.text; documents.empty() || !rest.empty();) {
    documents.push_back(ConlluDocument(source, tok, entity_fields).read(rest, scheme));
  }
  return documents;
}

}  // namespace

std::vector<Document> read_conllu(std::string_view text, const std::string& name,
                                  const ReadOptions& options) {
  return read_columns({text, name}, false, options.dependencies);
}

std::vector<Document> read_tok(std::string_view text, const std::string& name, const ReadOptions& options) {
  return read_columns({text, name}, true, options.dependencies);
}

}  // namespace danwa::treebank
