#pragma once

#include <string>
#include <vector>

#include "doc/check.h"
#include "doc/prose.h"
#include "formats/text/json.h"
#include "support/support.h"

namespace danwa::testing {

using Blocks = std::vector<std::string>;

inline Document read_checked(const std::string& bytes, const std::string& name,
                             const ReadOptions& options = {}) {
  Document document = read_documents(bytes, name, options).at(0);
  check(document, name);
  return document;
}

/// Each paragraph's prose, after its kind if that is not prose: "heading2: Tides".
inline Blocks blocks_of(const std::string& bytes, const std::string& name, const ReadOptions& options = {}) {
  const Document document = read_checked(bytes, name, options);
  Blocks blocks;
  for (const auto& [span, kind, level] : document.paragraphs) {
    const std::string label =
        std::string(block_kind_names[static_cast<int>(kind)]) + (level > 0 ? std::to_string(level) : "");
    blocks.push_back((kind == BlockKind::prose ? "" : label + ": ") + prose(document, span));
  }
  return blocks;
}

/// Each paragraph as it stands in the source.
inline Blocks sources_of(const std::string& bytes, const std::string& name) {
  const Document document = read_checked(bytes, name);
  Blocks blocks;
  for (const Paragraph& paragraph : document.paragraphs) blocks.emplace_back(document.slice(paragraph.span));
  return blocks;
}

inline std::string times(int count, const std::string& part) {
  std::string text;
  for (; count > 0; --count) text += part;
  return text;
}

inline std::string refusal_of(const std::string& bytes, const std::string& name) {
  return message_of<InputError>([&] { read_documents(bytes, name); });
}

}  // namespace danwa::testing
