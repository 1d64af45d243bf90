#include "tokenize/token_builder.h"

#include <algorithm>
#include <utility>

#include "base/unicode.h"
#include "doc/prose.h"
#include "tokenize/characters.h"

namespace danwa {
namespace {

// A code block or a table is one EDU, and this much of it shows the encoder what it is.
constexpr std::size_t max_block_tokens = 48;

}  // namespace

void TokenBuilder::start_paragraph(std::size_t start, BlockKind kind) {
  end_run();
  due_paragraph_ = start;
  whole_block_ = kind == BlockKind::code || kind == BlockKind::table;
}

void TokenBuilder::start_edu(std::size_t start) {
  if (run_.empty()) {
    open_edu(start);
  } else {
    run_.add_cut(start);
  }
}

void TokenBuilder::read(Span span) {
  for_each_stretch(document_, span, [&](std::string_view characters, Span source, bool literal) {
    if (characters.empty()) run_.add_markup(document_.slice(source), source.start);
    read_stretch(characters, source, literal);
  });
}

void TokenBuilder::end_paragraph() {
  end_run();
  add_due_token();
}

std::vector<Token> TokenBuilder::finish() {
  end_paragraph();
  return std::move(tokens_);
}

void TokenBuilder::read_stretch(std::string_view characters, Span source, bool literal) {
  for (std::size_t at = 0; at < characters.size() && !block_is_full();) {
    const std::size_t start = at;
    while (literal && at < characters.size() && characters[at] > ' ' && characters[at] <= '~') ++at;
    if (at > start) {
      run_.add_ascii(characters.substr(start, at - start), source.start + start);
    } else if (const char32_t point = next_code_point(characters, at); is_space(point)) {
      end_run();
    } else {
      run_.add(point, literal ? source.start + start : source.start);
    }
  }
}

void TokenBuilder::end_run() {
  encode_run();
  const std::string_view text = run_.text();
  const Span core = pieces_.size() > 1 ? core_of(text.substr(1)) : Span{};
  auto cut = run_.cuts().begin();
  std::size_t previous = 0;
  for (const Subword& piece : pieces_) {
    const std::size_t at = std::max<std::size_t>(piece.span.start, 1);
    for (; cut != run_.cuts().end() && cut->at <= at; ++cut) open_edu(cut->start);
    // The first piece answers for any characters that the tokenizer dropped before it.
    const std::size_t from = previous == 0 ? 1 : at;
    Token token{.id = piece.id,
                .start = run_.start_at(from),
                .gap = previous == 0 ? Gap::space : Gap::none,
                .letter_case = letter_case_of(text.substr(at, std::max(at, piece.span.end) - at))};
    const std::uint32_t last = tokens_.empty() ? 0 : tokens_.back().start;
    if (token.start == no_start || (token.start <= last && !tokens_.empty())) {
      token.start = last;
    } else if (at > previous && !whole_block_ && document_.edus.empty() &&
               may_break_at(text.substr(1), core, from - 1)) {
      token.edu_break = Break::allowed;
    }
    add(token);
    previous = at;
  }
  for (; cut != run_.cuts().end(); ++cut) open_edu(cut->start);
  run_.clear();
}

void TokenBuilder::encode_run() {
  pieces_.clear();
  if (run_.empty()) return;
  run_.compose();
  const auto encode_between = [&](const std::vector<std::size_t>& joints) {
    std::size_t start = opens_document_ && tokens_.empty() ? 1 : 0;
    for (const std::size_t joint : joints) encode_part(std::exchange(start, joint), joint);
    encode_part(start, run_.text().size());
  };
  std::vector<std::size_t> joints = ideographic_joints(run_.text());
  encode_between(joints);
  const std::size_t natural = joints.size();
  for (const Run::Cut& cut : run_.cuts()) {
    const auto piece =
        std::ranges::upper_bound(pieces_, cut.at, {}, [](const Subword& each) { return each.span.end; });
    if (piece != pieces_.end() && piece->span.start < cut.at) joints.push_back(cut.at);
  }
  if (joints.size() == natural) return;
  // Other pieces may change with these, so each given start becomes a joint.
  joints.resize(natural);
  for (const Run::Cut& cut : run_.cuts()) joints.push_back(cut.at);
  std::ranges::sort(joints);
  pieces_.clear();
  encode_between(joints);
}

void TokenBuilder::encode_part(std::size_t start, std::size_t end) {
  std::size_t piece = pieces_.size();
  const std::string_view part = run_.text().substr(start, end - start);
  start > 1 ? tokenizer_.encode_continuation(part, pieces_) : tokenizer_.encode(part, pieces_);
  for (; start > 0 && piece < pieces_.size(); ++piece) {
    pieces_[piece].span.start += start;
    pieces_[piece].span.end += start;
  }
}

void TokenBuilder::open_edu(std::uint32_t start) {
  if (due_edu_ != no_start) add_due_token();
  due_edu_ = start;
}

void TokenBuilder::add(Token token) {
  if (block_is_full()) return;
  const std::uint32_t paragraph = std::exchange(due_paragraph_, no_start);
  const std::uint32_t edu = std::exchange(due_edu_, no_start);
  if (paragraph != no_start) token.gap = Gap::paragraph;
  if (paragraph != no_start || edu != no_start) {
    token.start = edu != no_start ? edu : paragraph;
    token.edu_break = edu != no_start || document_.edus.empty() ? Break::forced : Break::forbidden;
    unit_first_token_ = tokens_.size();
  }
  tokens_.push_back(token);
}

/// Stands in for a paragraph or an EDU that gave no piece.
void TokenBuilder::add_due_token() {
  if (due_paragraph_ == no_start && due_edu_ == no_start) return;
  add({.id = tokenizer_.special().unknown, .gap = Gap::space});
}

bool TokenBuilder::block_is_full() const {
  return whole_block_ && due_paragraph_ == no_start && due_edu_ == no_start &&
         tokens_.size() - unit_first_token_ >= max_block_tokens;
}

}  // namespace danwa
