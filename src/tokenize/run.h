#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace danwa {

inline constexpr std::uint32_t no_start = std::numeric_limits<std::uint32_t>::max();

/// The visible characters between two spaces, and where they stand in the document.
class Run {
 public:
  /// A given EDU's start.
  struct Cut {
    std::size_t at = 0;  ///< In text().
    std::uint32_t start = 0;
  };

  /// A space, as byte-level pieces include it, and then the characters.
  std::string_view text() const { return text_; }
  bool empty() const { return text_.size() == 1; }
  /// Where an EDU would begin if it began at this byte of text(), or `no_start`.
  std::uint32_t start_at(std::size_t at) const { return starts_[at]; }
  const std::vector<Cut>& cuts() const { return cuts_; }

  /// Adds printable ASCII that stands in the document at `source`.
  void add_ascii(std::string_view characters, std::size_t source);
  /// Adds any character but a space.
  void add(char32_t point, std::size_t source);
  /// Notes markup that reads as nothing.
  void add_markup(std::string_view markup, std::size_t source);
  void add_cut(std::size_t source) { cuts_.push_back({text_.size(), static_cast<std::uint32_t>(source)}); }

  /// Brings the characters to NFC.
  void compose();
  void clear();

 private:
  std::uint32_t take_start(char32_t point, std::size_t source);

  std::string text_ = " ";
  std::vector<std::uint32_t> starts_ = {no_start};
  std::vector<Cut> cuts_;
  std::uint32_t clinging_ = no_start;  // Where the unseen characters before the next one begin.
  bool joined_ = false;                // A joiner stands before the next character.
  bool composed_ = true;
};

}  // namespace danwa
