#include "formats/text/paragraphs.h"

#include <algorithm>

#include "formats/text/line_shape.h"
#include "formats/text/lines.h"

// A wrapper breaks a line only when the next word would pass the margin. Lines that stop in mid-sentence show
// where the margin is; a line that stops although the next word would have fitted ends its paragraph.

namespace danwa {
namespace {

constexpr int narrowest_margin = 24;
constexpr int widest_margin = 140;
// Text is seldom wrapped outside these, so a margin between them needs less evidence.
constexpr int narrowest_usual_margin = 56;
constexpr int widest_usual_margin = 100;

using LineEnd = LineShape::End;
using LineStart = LineShape::Start;

struct ShapedLine : TextLine, LineShape {
  int right() const { return indent + width; }
};

/// The line break between two lines.
struct LineBreak {
  const ShapedLine& above;
  const ShapedLine& below;

  /// The column at which the line above would end with the next word on it.
  int reach() const { return above.right() + 1 + below.first_word; }
  bool unfinished() const { return above.end == LineEnd::open || above.end == LineEnd::pause; }
  bool runs_on() const { return unfinished() && below.start == LineStart::lower_case && below.marker == 0; }
  bool may_run_on() const { return runs_on() || (unfinished() && below.start == LineStart::caseless); }
};

template <class Measure>
int percentile_of(const std::vector<LineBreak>& breaks, std::size_t percent, Measure measure) {
  std::vector<int> values(breaks.size());
  std::ranges::transform(breaks, values.begin(), measure);
  const auto nth = values.begin() + std::min(values.size() * percent / 100, values.size() - 1);
  std::ranges::nth_element(values, nth);
  return *nth;
}

/// The habits of one text, which settle the line breaks that could be read either way.
class TextLayout {
 public:
  explicit TextLayout(const std::vector<ShapedLine>& lines) : lines_(lines) {
    // Double-spaced text has a blank line at every wrap.
    if (count([](LineBreak at) { return at.below.breaks == 1; }) == 0) {
      spacing_ = 2;
      if (find_margin() < std::max<std::size_t>(4, lines.size() / 2)) spacing_ = 1;
    }
    find_margin();
    find_paragraph_marks();
  }

  /// `first` is the first line of the paragraph so far.
  bool ends_paragraph(LineBreak at, const ShapedLine& first) const {
    if (!adjacent(at)) return true;
    if (margin_ == 0 || overlong(at.above)) return ends_unwrapped(at);
    const bool full = at.reach() >= margin_;
    const bool alone = &at.above == &first;
    // Some wrappers, and people who edit wrapped text, leave a few columns free.
    const bool nearly_full = full || (blank_lines_ && at.reach() * 5 >= margin_ * 4);
    if (at.below.marker != 0) {
      const bool opens_list = at.below.marker != 'a' && !at.unfinished();
      if (!nearly_full || at.below.marker == first.marker || opens_list) return true;
    }
    if (indents_ && !blank_lines_ && at.below.indent != body_indent_ && at.below.indent == first.indent &&
        (!full || at.below.indent != at.above.indent)) {
      return true;
    }
    if (at.runs_on() && (full || !alone || at.reach() * 2 > margin_)) return false;
    if (!nearly_full) return !blank_lines_ || alone || !at.unfinished();
    if (overlong(at.below) && !at.unfinished()) return true;
    if (blank_lines_) return false;
    if (!alone && at.below.indent != at.above.indent) return true;
    if (indents_) return at.below.indent != body_indent_ && at.below.indent == first.indent;
    if (at.unfinished() || at.below.start == LineStart::lower_case) return false;
    return short_paragraphs_ && at.below.indent == first.indent;
  }

  /// Whether the last line of a paragraph is rather a heading, which a full line happens to precede.
  bool precedes_heading(LineBreak at) const {
    return margin_ > 0 && !blank_lines_ && !indents_ && at.above.end == LineEnd::sentence &&
           at.below.end == LineEnd::open && at.below.start != LineStart::lower_case;
  }

 private:
  template <class Test>
  int count(Test test) const {
    int found = 0;
    for (std::size_t index = 1; index < lines_.size(); ++index)
      found += test({lines_[index - 1], lines_[index]});
    return found;
  }

  bool adjacent(LineBreak at) const { return at.below.breaks <= spacing_; }
  bool overlong(const ShapedLine& line) const { return !line.one_word && line.right() * 4 > longest_ * 5; }

  template <class Test>
  std::vector<LineBreak> breaks_where(Test test) const {
    std::vector<LineBreak> found;
    for (std::size_t index = 1; index < lines_.size(); ++index) {
      const LineBreak at{lines_[index - 1], lines_[index]};
      if (adjacent(at) && !at.above.one_word && test(at)) found.push_back(at);
    }
    return found;
  }

  static bool looks_wrapped(LineBreak at) {
    return at.may_run_on() || (at.unfinished() && at.reach() > narrowest_usual_margin &&
                               at.above.right() <= widest_usual_margin && at.below.marker == 0);
  }

  /// Returns the number of wraps that show it.
  std::size_t find_margin() {
    margin_ = 0;
    const auto right = [](LineBreak at) { return at.above.right(); };
    const auto reach = [](LineBreak at) { return at.reach(); };
    const std::vector<LineBreak> candidates = breaks_where(looks_wrapped);
    if (candidates.empty()) return 0;
    const int usual = percentile_of(candidates, 50, right);
    const auto is_near = [&](LineBreak at) {
      return at.reach() * 20 >= usual * 17 && right(at) * 5 <= usual * 6;
    };
    const auto wraps = breaks_where([&](LineBreak at) { return is_near(at) && looks_wrapped(at); });
    longest_ = percentile_of(wraps, 95, right);
    const int margin = std::min(longest_ + 1, percentile_of(wraps, 5, reach));
    if (margin < narrowest_margin || longest_ > widest_margin) return 0;
    if (wraps.size() * 3 < candidates.size() * 2 || wraps.size() * 3 < breaks_where(is_near).size()) return 0;
    if (wraps.size() < 3 && percentile_of(wraps, 50, reach) <= narrowest_usual_margin) return 0;

    const auto run_ons = std::ranges::count_if(wraps, &LineBreak::may_run_on);
    if (std::ranges::count_if(lines_, [&](const ShapedLine& line) { return overlong(line); }) * 2 > run_ons)
      return 0;
    // A long title stops without a full stop too.
    const bool only_wraps = breaks_where([](LineBreak at) { return at.unfinished(); }).size() == wraps.size();
    const bool blank_lines = count([&](LineBreak at) { return !adjacent(at); }) > 0;
    if (run_ons == 0 && !blank_lines && (!only_wraps || lines_.back().end != LineEnd::sentence)) return 0;
    margin_ = margin;
    body_indent_ = percentile_of(wraps, 50, [](LineBreak at) { return at.below.indent; });
    return wraps.size();
  }

  void find_paragraph_marks() {
    const auto stops_short = [&](LineBreak at) {
      return adjacent(at) && at.above.end == LineEnd::sentence && at.below.marker == 0 &&
             (margin_ == 0 || at.reach() < margin_);
    };
    const int blank = count([&](LineBreak at) { return !adjacent(at); });
    const int stopped = count(stops_short);
    int inner_ends = 0;
    for (const ShapedLine& line : lines_) inner_ends += line.inner_sentence_ends;
    if (margin_ > 0) {
      const int indented =
          count([&](LineBreak at) { return stops_short(at) && at.below.indent != body_indent_; });
      blank_lines_ = blank > stopped;
      indents_ = stopped > 0 ? indented * 2 > stopped : lines_.front().indent != body_indent_;
      short_paragraphs_ = stopped > inner_ends + 2;
      return;
    }
    const int closed =
        count([&](LineBreak at) { return !adjacent(at) && at.above.end == LineEnd::sentence; });
    const int lines = static_cast<int>(lines_.size());
    const bool narrow =
        std::ranges::all_of(lines_, [](auto& line) { return line.right() <= widest_usual_margin; });
    blank_lines_ = closed > 0 && (inner_ends * 5 <= lines || (narrow && closed >= stopped));
    const int sentence_ends = count([](LineBreak at) { return at.above.end == LineEnd::sentence; });
    const bool punctuated = sentence_ends > 0 || inner_ends > 0 || lines_.back().end == LineEnd::sentence;
    clause_a_line_ = punctuated && (narrow || inner_ends * 5 <= lines);
  }

  /// Each line is a paragraph, unless the text has a sentence or a clause a line.
  bool ends_unwrapped(LineBreak at) const {
    if (at.runs_on()) return margin_ == 0 && !clause_a_line_;
    return margin_ > 0 || !blank_lines_ || at.below.marker != 0 || at.above.end == LineEnd::open;
  }

  const std::vector<ShapedLine>& lines_;
  int spacing_ = 1;  // The line breaks at a wrap.
  int margin_ = 0;   // The least reach at which a line is wrapped; 0 if the text is not wrapped.
  int longest_ = 0;
  int body_indent_ = 0;
  bool blank_lines_ = false;       // Blank lines mark the paragraphs.
  bool indents_ = false;           // The indents of first lines do.
  bool short_paragraphs_ = false;  // Most sentences end their paragraph.
  bool clause_a_line_ = false;
};

/// For each line, whether it starts a paragraph.
std::vector<bool> paragraph_starts(const Document& document, const std::vector<TextLine>& lines,
                                   ParagraphMode mode) {
  std::vector<bool> starts(lines.size(), true);
  if (mode != ParagraphMode::automatic) {
    for (std::size_t index = 1; index < lines.size(); ++index) {
      starts[index] =
          mode == ParagraphMode::lines || (mode == ParagraphMode::blank_lines && lines[index].breaks > 1);
    }
  } else if (lines.size() > 1) {
    std::vector<ShapedLine> shaped;
    shaped.reserve(lines.size());
    for (const TextLine& line : lines) shaped.push_back({line, shape_of_line(document.slice(line.span))});
    const TextLayout layout(shaped);
    for (std::size_t index = 1, first = 0; index < lines.size(); ++index) {
      starts[index] = layout.ends_paragraph({shaped[index - 1], shaped[index]}, shaped[first]);
      if (!starts[index]) continue;
      if (index > first + 1)
        starts[index - 1] = layout.precedes_heading({shaped[index - 2], shaped[index - 1]});
      first = index;
    }
  }
  return starts;
}

}  // namespace

void find_paragraphs(Document& document, ParagraphMode mode) {
  const std::vector<TextLine> lines = lines_with_text(document.text);
  const std::vector<bool> starts = paragraph_starts(document, lines, mode);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Span line = lines[index].span;
    if (starts[index]) {
      document.paragraphs.push_back({line});
      continue;
    }
    const Span above = lines[index - 1].span;
    if (wrapped_inside_word(document.slice(above), document.slice(line))) {
      document.markup.push_back({{above.end, line.start}});
    }
    document.paragraphs.back().span.end = line.end;
  }
}

}  // namespace danwa
