// tokenize_probe TOKENIZER.json: for each NUL-terminated text on standard input, prints a line of
// "id start end" triples, with offsets in code points.

#include <iostream>

#include "base/files.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "tokenize/subwords.h"

int main(int count, char** arguments) try {
  if (count != 2) return 2;
  const auto tokenizer = danwa::load_tokenizer(danwa::read_file(arguments[1]), arguments[1]);
  std::ios::sync_with_stdio(false);
  for (std::string text; std::getline(std::cin, text, '\0');) {
    std::vector<danwa::Subword> pieces;
    tokenizer->encode(text, pieces);
    const danwa::CodePointIndex index(text);
    for (const auto& [id, span] : pieces) {
      std::cout << id << ' ' << index.point_at(span.start) << ' ' << index.point_at(span.end) << ' ';
    }
    std::cout << '\n';
  }
} catch (const danwa::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
