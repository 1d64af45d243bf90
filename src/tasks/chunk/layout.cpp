#include "tasks/chunk/layout.h"

#include <algorithm>

#include "doc/prose.h"
#include "tasks/chunk/cut_costs.h"
#include "tasks/chunk/partition.h"

namespace danwa::chunking {
namespace {

/// A piece may measure more or less after another than alone: the space counts as a character, two EDUs may
/// share a word, and a byte-level token takes in the space before it.
std::vector<Extent> extents_of(const Document& document, const std::vector<Piece>& pieces,
                               const Limit& limit) {
  std::vector<Extent> extents;
  std::int64_t total = 0;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    if (index == 0) {
      total = piece.size;
    } else if (const Piece& before = pieces[index - 1]; before.span.end < piece.span.start) {
      total += limit.measure(document.slice({before.span.end, piece.span.end}));
    } else {
      const std::int64_t both = limit.measure(document.slice({before.span.start, piece.span.end}));
      total += std::max<std::int64_t>(both - before.size, 0);
    }
    extents.push_back({total - piece.size, total});
  }
  return extents;
}

void set_cut_costs(const Document& document, const std::vector<Piece>& pieces, std::int64_t limit,
                   std::vector<Extent>& extents) {
  const auto in_limits = [&](std::int64_t size) {
    return static_cast<double>(size) / static_cast<double>(limit);
  };
  std::vector<double> places;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    places.resize(pieces[index].edu + 1, in_limits(index == 0 ? 0 : extents[index - 1].to));
  }
  places.resize(document.edus.size() + 1, in_limits(extents.back().to));
  const std::vector<double> costs = cut_costs(document, places);
  constexpr double per_grain = 10;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    extents[index].cut_cost = piece.starts == Grain::edu ? costs[piece.edu] : per_grain * int(piece.starts);
  }
}

/// For each piece, the piece at which a chunk that starts with it begins to repeat. It notes the sizes in the
/// extents.
std::vector<int> add_overlap(const std::vector<Piece>& pieces, std::int64_t limit, int overlap,
                             std::vector<Extent>& extents) {
  std::vector<int> firsts;
  for (int index = 0, first = 0; index < std::ssize(pieces); ++index) {
    const auto may_repeat = [&] {
      const std::int64_t from = extents[first].from;
      return pieces[first].starts == Grain::edu && pieces[index].starts == Grain::edu &&
             pieces[index].edu - pieces[first].edu <= overlap &&
             2 * (extents[index - 1].to - from) <= limit && extents[index].to - from <= limit;
    };
    while (first < index && !may_repeat()) ++first;
    firsts.push_back(first);
    extents[index].repeated = extents[index].from - extents[first].from;
  }
  return firsts;
}

/// Follows the headings through a document.
class Outline {
 public:
  explicit Outline(const Document& document) : document_(document), next_(document.paragraphs.begin()) {}

  /// Ask for EDUs in text order.
  std::vector<std::string> path_at(int edu) {
    for (; next_ != document_.paragraphs.end() && next_->span.start < document_.edus[edu].end; ++next_) {
      if (next_->kind != BlockKind::heading) continue;
      while (!levels_.empty() && levels_.back() >= next_->level) levels_.pop_back();
      titles_.resize(levels_.size());
      levels_.push_back(next_->level);
      titles_.push_back(prose(document_, next_->span));
    }
    return titles_;
  }

 private:
  const Document& document_;
  std::vector<Paragraph>::const_iterator next_;
  std::vector<int> levels_;
  std::vector<std::string> titles_;
};

}  // namespace

std::vector<Chunk> lay_out(const Document& document, const Limit& limit, int overlap) {
  const std::vector<Piece> pieces = pieces_of(document, limit);
  if (pieces.empty()) return {};
  std::vector<Extent> extents = extents_of(document, pieces, limit);
  set_cut_costs(document, pieces, limit.most, extents);
  const std::vector<int> firsts = add_overlap(pieces, limit.most, overlap, extents);

  std::vector<std::pair<int, int>> waiting;  // Each chunk's first and last piece, the next chunk on top.
  const auto cut_up = [&](int first, int last, std::int64_t most) {
    const std::vector<int> starts = partition(std::span(extents).subspan(first, last - first + 1), most);
    for (auto start = starts.rbegin(); start != starts.rend(); ++start) {
      waiting.emplace_back(first + *start, last);
      last = first + *start - 1;
    }
  };
  if (const int last = static_cast<int>(pieces.size()) - 1; extents.back().to <= limit.most) {
    waiting.emplace_back(0, last);
  } else {
    cut_up(0, last, limit.most);
  }
  std::vector<Chunk> chunks;
  Outline outline(document);
  while (!waiting.empty()) {
    const auto [first, last] = waiting.back();
    waiting.pop_back();
    const Span span{pieces[firsts[first]].span.start, pieces[last].span.end};
    const std::int64_t size = limit.measure(document.slice(span));
    if (size <= limit.most || first == last) {
      chunks.push_back({size <= limit.most ? span : pieces[first].span, outline.path_at(pieces[first].edu)});
    } else if (const std::int64_t most = (extents[last].to - extents[firsts[first]].from) * limit.most / size;
               most > 0) {
      cut_up(first, last, most);
    } else {
      const int middle = first + (last - first) / 2;
      waiting.insert(waiting.end(), {{middle + 1, last}, {first, middle}});
    }
  }
  return chunks;
}

}  // namespace danwa::chunking
