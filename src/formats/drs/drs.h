#pragma once

#include <span>

#include "formats/format.h"

/// The readers and writers of drs_formats(); formats/format.h has their contract. A file is one document with
/// many DRSs. Readers keep an ill-formed DRS, so that a system's output can be scored.
namespace danwa::drs {

std::vector<Document> read_clf(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_clf(const Document& document, const WriteOptions& options, Losses& losses);

std::vector<Document> read_relative(std::string_view text, const std::string& name,
                                    const ReadOptions& options);
std::string write_relative(const Document& document, const WriteOptions& options, Losses& losses);

std::vector<Document> read_sbn(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_sbn(const Document& document, const WriteOptions& options, Losses& losses);

/// PMB's table of tokens. It gives words, and a DRS without clauses over the words of each of its texts.
std::vector<Document> read_pmb(std::string_view text, const std::string& name, const ReadOptions& options);

std::string draw_boxes(const Document& document, const WriteOptions& options, Losses& losses);
std::string draw_boxes_svg(const Document& document, const WriteOptions& options, Losses& losses);

/// Whether a drawing of the document should show its DRSs, as it has no EDUs.
inline bool is_drawn_as_boxes(const Document& document) {
  return document.edus.empty() && !document.drs.empty();
}

inline constexpr std::string_view clause_break = "***";
inline constexpr std::string_view new_box = "$NEW";

/// The relative form (van Noord et al. 2018), with *** between clauses. $NEW is a new box and $-1 the one
/// before the newest; @0 is the referent of the last REF and @1 that of the next.
std::vector<std::string> relative_tokens(const std::vector<Clause>& clauses);

/// Names the variables b1, b2, ... and x1, x2, ... Any tokens give clauses, if not always well-formed ones.
std::vector<Clause> clauses_of_relative(std::span<const std::string_view> tokens);

}  // namespace danwa::drs
