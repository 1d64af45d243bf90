#pragma once

#include <string>
#include <string_view>

#include "formats/format.h"

namespace danwa {

/// For the terminal: the tree on the left, the EDUs in a column on the right.
std::string draw_tree(const Document& document, const WriteOptions& options, Losses& losses);

/// The diagram of Mann and Thompson (1988): spans, with arcs from satellite to nucleus.
std::string draw_svg(const Document& document, const WriteOptions& options, Losses& losses);

/// A page with the diagram and the text.
std::string draw_html(const Document& document, const WriteOptions& options, Losses& losses);

/// The document's tree or, if it has none, each EDU as a root. Notes the signals, which no drawing shows.
RstTree tree_to_draw(const Document& document, Losses& losses);

/// "3" or "3–7", counting from 1.
std::string range_of(const RstNode& node);

/// "no EDUs", "1 EDU" or "7 EDUs".
std::string count_of_edus(const Document& document);

/// 0 to 5, and the same for relations of one class, such as "causal-cause" and "causal-result".
int hue_of(std::string_view relation);

/// Whether most EDUs begin with a letter of a right-to-left script.
bool reads_right_to_left(const Document& document);

}  // namespace danwa
