#pragma once

#include <optional>

#include "formats/format.h"

/// The readers and writers of treebank_formats(); formats/format.h has their contract.
namespace danwa::treebank {

std::vector<Document> read_dis(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_dis(const Document& document, const WriteOptions& options, Losses& losses);

/// If `before` ends with `) (text`, the offset of that opening bracket: a `_!` after it begins a leaf's text.
std::optional<std::size_t> dis_text_field(std::string_view before);

/// Reads rs4 too.
std::vector<Document> read_rs3(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_rs3(const Document& document, const WriteOptions& options, Losses& losses);
std::string write_rs4(const Document& document, const WriteOptions& options, Losses& losses);

std::vector<Document> read_rsd(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_rsd(const Document& document, const WriteOptions& options, Losses& losses);

std::vector<Document> read_conllu(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_conllu(const Document& document, const WriteOptions& options, Losses& losses);

std::vector<Document> read_tok(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_tok(const Document& document, const WriteOptions& options, Losses& losses);

std::vector<Document> read_rels(std::string_view text, const std::string& name, const ReadOptions& options);
std::string write_rels(const Document& document, const WriteOptions& options, Losses& losses);

/// The pipe-separated files of PDTB 2 and 3, and the relations.json of CoNLL 2015 and 2016. With
/// ReadOptions::raw the relations lie in those texts; without, each lies in the text that it quotes, as in
/// rels_pairs.h.
std::vector<Document> read_pdtb(std::string_view text, const std::string& name, const ReadOptions& options);
std::vector<Document> read_conll16(std::string_view text, const std::string& name,
                                   const ReadOptions& options);

inline constexpr std::string_view rels_header =
    "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tu1_raw\tu2_raw\ts1_toks\ts2_toks\tunit1_sent\t"
    "unit2_sent\tdir\trel_type\torig_label\tlabel\n";

/// Of each `# sent_id` that write_conllu() gives, before the sentence's number.
std::string sentence_id_prefix(const Document& document);

}  // namespace danwa::treebank
