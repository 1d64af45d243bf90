#include <algorithm>
#include <utility>

#include "base/unicode.h"
#include "formats/drs/common.h"
#include "formats/drs/drs.h"

namespace danwa::drs {
namespace {

/// The symbol of "broke" in "broke it up" is break~up, but the particle is a word of its own.
std::string lemma_from_symbol(std::string_view symbol, std::string_view token) {
  if (token.find_first_of("~-") == std::string_view::npos && symbol.find('~') > 0)
    symbol = symbol.substr(0, symbol.find('~'));
  std::string lemma(symbol);
  std::ranges::replace(lemma, '~', ' ');
  return lemma;
}

}  // namespace

std::vector<Document> read_pmb(std::string_view text, const std::string& name,
                               const ReadOptions& /*options*/) {
  const treebank::Source source{text, name};
  Document document;
  treebank::TextBuilder builder(document);
  bool in_sentence = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = treebank::take_line(rest);
    const bool heads = line.starts_with("# newdoc");
    if (heads || (document.drs.empty() && !trim(line).empty())) {
      const std::size_t equals = heads ? line.find('=') : std::string_view::npos;
      document.drs.push_back({{document.text.size(), document.text.size()}, {}});
      if (equals != std::string_view::npos) document.drs.back().id = trim(line.substr(equals + 1));
      builder.end_paragraph();
    }
    if (heads || trim(line).empty()) {
      in_sentence = false;
      continue;
    }
    constexpr std::size_t columns = 6;
    const std::vector<std::string_view> cells = treebank::cells_of(source, line, 3, columns);
    std::string token(trim(cells[0]));
    if (token.empty()) source.fail(line.data(), "the first column is empty; give the token");
    if (token.size() > 2) std::replace(token.begin() + 1, token.end() - 1, '~', ' ');
    const Span span = builder.append(token);
    document.words.push_back({.span = span,
                              .lemma = lemma_from_symbol(trim(cells[1]), cells[0]),
                              .xpos = std::string(trim(cells[2]))});
    if (!std::exchange(in_sentence, true)) document.sentences.push_back(span);
    document.sentences.back().end = span.end;
    Span& whole = document.drs.back().span;
    whole = {whole.size() == 0 ? span.start : whole.start, span.end};
  }
  return treebank::only(std::move(document));
}

}  // namespace danwa::drs
