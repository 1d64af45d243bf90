#include "tasks/syntax/text.h"

#include <algorithm>
#include <utility>

#include "base/unicode.h"
#include "doc/prose.h"
#include "tokenize/characters.h"

namespace danwa::syntax {
namespace {

constexpr char32_t zero_width_joiner = 0x200D;

bool is_half_a_flag(char32_t point) { return point >= 0x1F1E6 && point <= 0x1F1FF; }

void add_characters(const Document& document, Span paragraph, std::vector<Character>& characters) {
  Gap gap = Gap::paragraph;
  char32_t before = 0;
  for_each_stretch(document, paragraph, [&](std::string_view stretch, Span source, bool literal) {
    for (std::size_t at = 0; at < stretch.size();) {
      const auto start = static_cast<std::uint32_t>(source.start + (literal ? at : 0));
      const char32_t point = next_code_point(stretch, at);
      const auto end = static_cast<std::uint32_t>(literal ? source.start + at : source.end);
      const bool joined = before == zero_width_joiner || (is_half_a_flag(before) && is_half_a_flag(point));
      before = joined && is_half_a_flag(point) ? 0 : point;
      if (is_space(point)) {
        gap = std::max(gap, Gap::space);
      } else if (gap == Gap::none && (joined || extends_cluster(point))) {
        characters.back().end = end;
      } else if (!is_invisible(point) && (characters.empty() || start >= characters.back().end)) {
        characters.push_back({point, start, end, 0, std::exchange(gap, Gap::none)});
      }
    }
  });
}

}  // namespace

Text::Text(const Document& document, const SubwordTokenizer& tokenizer, Threads& threads) {
  Document plain{.text = document.text, .markup = document.markup};
  for (const Paragraph& paragraph : document.paragraphs) plain.paragraphs.push_back({paragraph.span});
  if (plain.paragraphs.empty()) plain.paragraphs.push_back({{0, plain.text.size()}});
  tokens = tokenize(plain, tokenizer, threads);
  for (const Paragraph& paragraph : plain.paragraphs) add_characters(plain, paragraph.span, characters);
  int token = 0;
  for (Character& character : characters) {
    while (token + 1 < std::ssize(tokens) && tokens[token + 1].start <= character.start) ++token;
    character.token = token;
  }
}

int Text::token_at(std::size_t byte) const {
  const auto after = std::ranges::upper_bound(tokens, byte, {}, &Token::start);
  return std::max(0, static_cast<int>(after - tokens.begin()) - 1);
}

int Text::character_from(std::size_t byte) const {
  return static_cast<int>(std::ranges::lower_bound(characters, byte, {}, &Character::start) -
                          characters.begin());
}

int Text::character_of(int token) const {
  return static_cast<int>(std::ranges::lower_bound(characters, token, {}, &Character::token) -
                          characters.begin());
}

bool Text::continues_subword(int character) const {
  return character > 0 && character < std::ssize(characters) &&
         characters[character].token == characters[character - 1].token;
}

}  // namespace danwa::syntax
