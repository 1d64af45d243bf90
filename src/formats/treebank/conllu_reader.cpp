#include "base/unicode.h"
#include "formats/treebank/source.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {

std::vector<Document> read_conllu(std::string_view text, const std::string& /*name*/,
                                  const ReadOptions& /*options*/) {
  std::vector<Document> documents(1);
  TextBuilder builder(documents.back());
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (!line.starts_with('#')) continue;
    const std::string_view key = trim(take_until(line, '=').substr(1));
    if (key == "newpar" || key == "newpar id") builder.end_paragraph();
    if (key == "text" && !trim(line).empty())
      documents.back().sentences.push_back(builder.append(trim(line)));
  }
  return documents;
}

}  // namespace danwa::treebank
