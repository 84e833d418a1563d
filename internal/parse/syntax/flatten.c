// Parses a file and copies its tree out in one call, since each cgo call costs more than visiting a node.
// The binding compiles tree-sitter but does not export its header, so the few declarations needed stand here.
#include <stdbool.h>
#include <stdlib.h>

#include "flatten.h"

typedef struct { uint32_t row, column; } TSPoint;
typedef struct {
  void *payload;
  const char *(*read)(void *payload, uint32_t offset, TSPoint position, uint32_t *length);
  int encoding;
} TSInput;
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;

void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void *ts_parser_parse(void *, const void *, TSInput);
void ts_tree_delete(void *);
TSNode ts_tree_root_node(const void *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint32_t ts_node_child_count(TSNode);
uint32_t ts_node_descendant_count(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_has_error(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint32_t ts_language_field_count(const void *);

uint32_t flat_field_count(const void *language) { return ts_language_field_count(language); }

typedef struct {
  const char *source;
  uint32_t length;
  uint64_t budget;
  bool spent;
} reader;

// Small chunks make the parser ask again each time that it backs up, which is what the budget counts.
enum { CHUNK = 256 };

static const char *read_chunk(void *payload, uint32_t offset, TSPoint position, uint32_t *length) {
  reader *r = payload;
  (void)position;
  *length = 0;
  if (offset >= r->length || r->spent) return "";
  uint32_t size = r->length - offset < CHUNK ? r->length - offset : CHUNK;
  if (size > r->budget) {
    r->spent = true;
    return "";
  }
  r->budget -= size;
  *length = size;
  return r->source + offset;
}

static void copy_nodes(TSNode root, uint32_t max_depth, flat_tree *out) {
  uint32_t capacity = ts_node_descendant_count(root) + 1, depth = 0;
  int32_t parent = -1;
  out->nodes = malloc(capacity * sizeof(flat_node));
  if (!out->nodes) {
    out->status = FLAT_FAILED;
    return;
  }
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  for (;;) {
    if (out->count == capacity || depth > max_depth) {
      out->status = depth > max_depth ? FLAT_TOO_DEEP : FLAT_FAILED;
      break;
    }
    TSNode node = ts_tree_cursor_current_node(&cursor);
    int32_t self = out->count++;
    out->nodes[self] = (flat_node){ts_node_symbol(node), ts_tree_cursor_current_field_id(&cursor),
                                   ts_node_start_byte(node), ts_node_end_byte(node), parent, self,
                                   ts_node_is_named(node)};
    if (ts_node_child_count(node) && ts_tree_cursor_goto_first_child(&cursor)) {
      parent = self;
      depth++;
      continue;
    }
    while (parent >= 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      out->nodes[parent].last = out->count - 1;
      parent = out->nodes[parent].parent;
      depth--;
    }
    if (parent < 0) break;
  }
  ts_tree_cursor_delete(&cursor);
}

// A parser is made for each file, so that no state of a failed parse can reach the next.
flat_tree flat_parse(const void *language, const char *source, uint32_t length, uint64_t budget, uint32_t max_depth,
                     void *arena, size_t arena_size) {
  flat_tree out = {0};
  arena_open(arena, arena_size);
  reader r = {source, length, budget, false};
  void *parser = ts_parser_new();
  void *tree = ts_parser_set_language(parser, language) ? ts_parser_parse(parser, NULL, (TSInput){&r, read_chunk, 0}) : NULL;
  if (r.spent || !tree) {
    out.status = r.spent ? FLAT_OVER_BUDGET : FLAT_FAILED;
  } else {
    TSNode root = ts_tree_root_node(tree);
    out.has_error = ts_node_has_error(root);
    copy_nodes(root, max_depth, &out);
  }
  if (tree && arena_overflowed()) ts_tree_delete(tree);
  ts_parser_delete(parser);
  arena_close();
  return out;
}
