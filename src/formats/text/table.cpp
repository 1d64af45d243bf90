#include <array>

#include "formats/format.h"
#include "formats/text/html.h"
#include "formats/text/json.h"
#include "formats/text/markdown.h"
#include "formats/text/plain.h"

namespace danwa {

std::span<const Format> text_formats() {
  static constexpr std::array formats = {
      Format{"text", "txt text", read_text},
      Format{"markdown", "md markdown mdown mkd", read_markdown},
      Format{"html", "html htm xhtml", read_html},
      Format{"json", "json", read_json, write_json, true},
      Format{"jsonl", "jsonl ndjson", read_json, write_json, true},
      Format{"edus", "edus", read_edus, write_edus, true},
  };
  return formats;
}

}  // namespace danwa
