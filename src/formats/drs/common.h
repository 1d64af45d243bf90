#pragma once

#include <string>
#include <string_view>

#include "formats/losses.h"
#include "formats/treebank/source.h"

/// What the readers and writers of DRSs share.
namespace danwa::drs {

/// What the lines that start with %%% say about the DRS below them.
struct Heading {
  std::string id = {};
  std::string text = {};
  bool sbn = false;
  bool no_clauses = false;

  /// Takes a line that starts with %%%.
  void read(std::string_view line);
};

/// The lines that Heading reads back. `text` is on one line.
std::string heading_of(const Drs& drs, std::string_view text, bool marks_sbn);

/// Whether it is the name of a document of the PMB, such as p00/d1962.
bool is_pmb_id(std::string_view text);

/// Makes a document with a paragraph for the text of each DRS.
class Collection {
 public:
  /// `text` may be empty. The reference lasts until the next call.
  Drs& add(std::string_view text);

  std::vector<Document> finish() && { return treebank::only(std::move(document_)); }

 private:
  Document document_;
};

/// The text with this character for each space or line end, so that offsets in code points stay.
std::string with_spaces_as(char space, std::string_view text);

/// The same with a space for each tab or line end.
std::string on_one_line(std::string_view text);

/// A field as one word that starts no comment and separates no clauses.
std::string one_word(std::string_view field);

/// Reports the layers that no format of DRSs holds. Throws InputError if there is text but no DRS.
void lose_other_layers(const Document& document, Losses& losses);

/// Reports the fields that one_word() changes.
void lose_spaces(const Document& document, Losses& losses);

/// Reports the links from clauses to words.
void lose_alignments(const Document& document, Losses& losses);

}  // namespace danwa::drs
