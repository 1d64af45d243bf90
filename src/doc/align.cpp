#include "doc/align.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "danwa/error.h"

namespace danwa {
namespace {

std::size_t after_spaces(std::string_view text, std::size_t at) {
  for (std::size_t next = at; at < text.size() && is_space(next_code_point(text, next));) at = next;
  return at;
}

std::string excerpt_at(std::string_view text, std::size_t start) {
  constexpr int length = 24;
  std::size_t end = start;
  for (int count = 0; count < length && end < text.size(); ++count) next_code_point(text, end);
  return single_spaced(text.substr(start, end - start));
}

}  // namespace

Document with_annotation(Document raw, Document annotated, const std::string& place) {
  // Where a span that starts or ends at each byte of the annotated text does so in the raw one.
  std::vector<std::size_t> starts(annotated.text.size() + 1, raw.text.size());
  std::vector<std::size_t> ends(annotated.text.size() + 1);
  for (std::size_t from = 0, to = 0;;) {
    const std::size_t own = after_spaces(annotated.text, from);
    const std::size_t other = after_spaces(raw.text, to);
    for (std::size_t at = from; at <= own; ++at) {
      starts[at] = other;
      ends[at] = to;
    }
    if (own == annotated.text.size() && other == raw.text.size()) break;
    from = own;
    to = other;
    if (own == annotated.text.size() || other == raw.text.size() ||
        next_code_point(annotated.text, from) != next_code_point(raw.text, to)) {
      throw InputError(fmt::format(R"({}: the EDUs have "{}" where the text has "{}"; make them agree)",
                                   place, excerpt_at(annotated.text, own), excerpt_at(raw.text, other)));
    }
  }
  const auto shift = [&](Span& span) { span = {starts[span.start], ends[span.end]}; };
  std::ranges::for_each(annotated.edus, shift);
  for (Signal& signal : annotated.rst.signals) std::ranges::for_each(signal.tokens, shift);
  raw.edus = std::move(annotated.edus);
  raw.rst = std::move(annotated.rst);
  return raw;
}

}  // namespace danwa
