#include <danwa/parser.h>

#include <iostream>

int main() {
  const danwa::Document document = danwa::Parser().parse("We left early because it rained. Nobody minded.");
  for (const danwa::RstNode& node : document.rst.nodes) {
    if (node.first != node.last) continue;
    std::cout << node.relation << '\t' << document.slice(document.edus[node.first]) << '\n';
  }
}
