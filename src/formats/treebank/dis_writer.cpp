#include <algorithm>

#include "doc/tree.h"
#include "formats/treebank/source.h"
#include "formats/treebank/target.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

// Deeper nodes are indented no further, or a deep tree's file would be quadratic in size.
constexpr std::size_t max_indented_levels = 32;

std::string dis_text(Target& target, int edu) {
  std::string text = target.edu_text(edu);
  if (target.ends_paragraph(edu)) text += paragraph_mark;
  text += "_!";
  for (std::size_t at = text.find("_!"); at != std::string::npos; at = text.find("_!", at + 2)) {
    if (const auto bracket = dis_text_field(std::string_view(text).substr(0, at))) {
      text[*bracket] = '[';
      target.lose("bracket(s) before the word text (written as [)");
    }
  }
  return "_!" + text;
}

}  // namespace

std::string write_dis(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  Target target(document, {.mixed_nodes = true, .paragraphs = true}, losses);
  std::string out;
  std::vector<int> open;  // The last EDU of each node whose bracket is open.
  const auto indent = [&] { out.append(2 * std::min(open.size(), max_indented_levels), ' '); };
  for (const RstNode& node : target.tree().nodes) {
    indent();
    out += node.role == Role::root ? "( Root " : node.role == Role::nucleus ? "( Nucleus " : "( Satellite ";
    if (is_leaf(node)) {
      append(out, "(leaf ", node.first + 1, ") ");
    } else {
      append(out, "(span ", node.first + 1, ' ', node.last + 1, ") ");
    }
    if (node.role != Role::root) out += "(rel2par " + target.safe_name(node.relation, "()!") + ")";
    if (!is_leaf(node)) {
      out += '\n';
      open.push_back(node.last);
      continue;
    }
    out += (node.role == Role::root ? "(text " : " (text ") + dis_text(target, node.first) + ") )\n";
    while (!open.empty() && open.back() == node.last) {
      open.pop_back();
      indent();
      out += ")\n";
    }
  }
  return target.finish(std::move(out));
}

}  // namespace danwa::treebank
