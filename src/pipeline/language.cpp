#include "pipeline/language.h"

#include <fmt/core.h>

#include <array>
#include <cstdio>
// CLD2's header needs FILE.
#include <cld2/public/compact_lang_det.h>

#include "danwa/error.h"
#include "doc/prose.h"

namespace danwa {
namespace {

constexpr int least_sure_bytes = 100;  // Below this, CLD2 takes the odd English price list for Danish.
constexpr int least_native_percent = 20;
constexpr std::size_t most_sampled_bytes = 1 << 20;

Language described(CLD2::Language language, int percent) {
  if (language == CLD2::CHINESE_T) language = CLD2::CHINESE;
  std::string name = CLD2::LanguageName(language);
  for (std::size_t i = 1; i < name.size(); ++i) name[i] = static_cast<char>(std::tolower(name[i]));
  return {CLD2::LanguageCode(language), std::move(name), percent};
}

/// The prose or, of a long text, paragraphs from all over it.
std::string sample_of(const Document& document) {
  if (document.paragraphs.empty()) return prose(document, {0, document.text.size()});
  const std::size_t stride = 1 + document.text.size() / most_sampled_bytes;
  std::string sample;
  for (std::size_t i = 0; i < document.paragraphs.size(); i += stride) {
    const Paragraph& paragraph = document.paragraphs[i];
    if (paragraph.kind != BlockKind::code) sample += prose(document, paragraph.span) + '\n';
  }
  return sample;
}

}  // namespace

Languages::Languages(const Document& document) {
  const std::string sample = sample_of(document);
  std::array<CLD2::Language, 3> languages = {};
  std::array<int, 3> percents = {};
  int letter_bytes = 0;
  bool reliable = false;
  CLD2::DetectLanguageSummary(sample.c_str(), static_cast<int>(sample.size()), true, languages.data(),
                              percents.data(), &letter_bytes, &reliable);
  for (std::size_t i = 0; i < languages.size(); ++i) {
    if (languages[i] != CLD2::UNKNOWN_LANGUAGE) found_.push_back(described(languages[i], percents[i]));
  }
  sure_ = reliable && !found_.empty() &&
          static_cast<std::int64_t>(letter_bytes) * found_[0].percent / 100 >= least_sure_bytes;
}

Languages::Languages(const std::string& code) {
  const CLD2::Language language = CLD2::GetLanguageFromName(code.c_str());
  if (language == CLD2::UNKNOWN_LANGUAGE) {
    throw UsageError(fmt::format("{}: no such language; give a code such as en or de", code));
  }
  found_.push_back(described(language, 100));
}

int Languages::best_of(std::span<const Treebank> treebanks) const {
  for (const Language& language : found_) {
    const auto treebank = std::ranges::find(treebanks, language.code, &Treebank::language);
    if (treebank != treebanks.end()) return static_cast<int>(treebank - treebanks.begin());
  }
  return -1;
}

int Languages::percent_in(std::span<const Treebank> treebanks) const {
  if (treebanks.empty() || std::ranges::count(treebanks, "", &Treebank::language) > 0) return 100;
  int percent = 0;
  for (const Language& language : found_) {
    if (std::ranges::count(treebanks, language.code, &Treebank::language) > 0) percent += language.percent;
  }
  return percent;
}

bool Languages::foreign_to(std::span<const Treebank> treebanks) const {
  return sure_ && percent_in(treebanks) < least_native_percent;
}

}  // namespace danwa
