#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "danwa/chunk.h"
#include "danwa/drs.h"
#include "danwa/parser.h"
#include "danwa/reader.h"
#include "danwa/relations.h"
#include "danwa/syntax.h"
#include "server/call.h"
#include "server/reply.h"

namespace danwa::server {

/// What is settled when the server starts.
struct Models {
  Parser parser;
  Chunker chunker;  ///< With the tokenizer for `max_tokens`, if there is one.
  std::optional<SyntaxParser> syntax = {};
  std::optional<RelationParser> relations = {};
  std::optional<DrsParser> drs = {};
  std::optional<PassageReader> reader = {};
};

struct Endpoint {
  std::string_view path;
  Reply (*answer)(Call& call, const Models& models);
};

/// One for each task. All take POST.
std::span<const Endpoint> endpoints();

}  // namespace danwa::server
