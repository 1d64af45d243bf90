#include "train/respell.h"

#include <unicode/uchar.h>

#include "base/unicode.h"

namespace danwa::train {
namespace {

/// `spell(before, point, after, text)` appends what stands for `point`.
template <class Spell>
Document respelled(const Document& document, Spell spell) {
  Document result = document;
  result.text.clear();
  const std::string& text = document.text;
  std::vector<std::size_t> moved(text.size() + 1);
  char32_t before = ' ';
  for (std::size_t at = 0; at < text.size();) {
    const char32_t point = next_code_point(text, at);
    std::size_t ahead = at;
    spell(before, point, ahead < text.size() ? next_code_point(text, ahead) : U' ', result.text);
    moved[at] = result.text.size();
    before = point;
  }
  const auto move = [&](Span& span) {
    const std::string_view kept =
        trim(std::string_view(result.text).substr(moved[span.start], moved[span.end] - moved[span.start]));
    span.start = kept.data() - result.text.data();
    span.end = span.start + kept.size();
  };
  for (Paragraph& paragraph : result.paragraphs) move(paragraph.span);
  for (Markup& markup : result.markup) move(markup.span);
  for (Span& span : result.sentences) move(span);
  for (Span& span : result.edus) move(span);
  result.rst.signals.clear();
  return result;
}

}  // namespace

Document lower_cased(const Document& document) {
  return respelled(document, [](char32_t, char32_t point, char32_t, std::string& text) {
    append_code_point(text, u_tolower(static_cast<UChar32>(point)));
  });
}

Document with_spaced_punctuation(const Document& document) {
  return respelled(document, [](UChar32 before, UChar32 point, UChar32 after, std::string& text) {
    const bool inside = u_isalnum(before) && u_isalnum(after);
    const bool clitic = inside && (point == '\'' || point == U'’');
    const bool apart = u_ispunct(point) && !(inside && (point == '.' || u_isdigit(after)));
    if (apart) text += ' ';
    append_code_point(text, point);
    if (apart && !clitic) text += ' ';
  });
}

Document detokenised(const Document& document) {
  bool quoted = false;  // By straight quotes, which look the same on both sides.
  return respelled(document, [&](UChar32 before, UChar32 point, UChar32 after, std::string& text) {
    const auto among = [](UChar32 one, std::u32string_view all) { return all.find(one) != all.npos; };
    const auto wide = [](UChar32 one) {
      const int width = u_getIntPropertyValue(one, UCHAR_EAST_ASIAN_WIDTH);
      return (width == U_EA_WIDE || width == U_EA_FULLWIDTH) && !u_hasBinaryProperty(one, UCHAR_EMOJI) &&
             u_getIntPropertyValue(one, UCHAR_HANGUL_SYLLABLE_TYPE) == U_HST_NOT_APPLICABLE;
    };
    const bool opened = among(before, U"([«„") || (before == '"' && quoted);
    const bool closes = among(after, U".,;:!?%)]»،؛؟") || (after == '"' && quoted);
    if (point == '"' || point == '\n') quoted = point == '"' && !quoted;
    if (point != ' ' || !(opened || closes || wide(before) || wide(after))) append_code_point(text, point);
  });
}

}  // namespace danwa::train
