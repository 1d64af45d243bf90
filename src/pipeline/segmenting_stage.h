#pragma once

#include "base/lazy.h"
#include "pipeline/prepare.h"
#include "pipeline/stage.h"

namespace danwa {

/// A stage whose model works on the sentences or EDUs that an RST model finds.
struct SegmentingStage : Stage {
  SegmentingStage(const ParserOptions& given, const std::string& installed, const std::string& rst_model)
      : Stage(given, installed), rst([this, rst_model] {
          ParserOptions own = options;
          own.model = rst_model;
          return Parser(own);
        }) {}

  /// As Stage::load(), and it keeps the manifest's name and treebanks.
  Bundle load_own() {
    Bundle bundle = load();
    manifest_name = bundle.manifest.name;
    treebanks = bundle.manifest.treebanks;
    return bundle;
  }

  /// Throws InputError for a document that breaks a rule or is foreign.
  void admit(Document& document) const {
    prepare_for_model(document);
    refuse_foreign(document, treebanks);
  }

  Lazy<Parser> rst;
  std::string manifest_name;
  std::vector<Treebank> treebanks;
};

}  // namespace danwa
