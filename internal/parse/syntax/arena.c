// A parse makes and frees millions of small blocks, and keeps none. An arena for each parse does that faster than
// malloc, and lets the tree be dropped at once. Outside a parse, or once the arena is full, malloc takes over.
#include <stdlib.h>
#include <string.h>

#include "flatten.h"

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

// Each block has its size, in units, in the 8 bytes before it. Freed blocks of up to CLASSES units are reused.
enum { UNIT = 8, CLASSES = 64 };

static _Thread_local struct {
  char *start, *next, *end;
  void *freed[CLASSES + 1];
  int overflowed;
} arena;

static int in_arena(const void *block) { return (const char *)block >= arena.start && (const char *)block < arena.end; }

static void *checked(void *block, size_t size) {
  if (!block && size) abort();
  return block;
}

static void *arena_malloc(size_t size) {
  uint64_t units = size / UNIT + 1;
  void *block;
  if (units <= CLASSES && (block = arena.freed[units])) {
    arena.freed[units] = *(void **)block;
    return block;
  }
  if (!arena.start || (units + 1) * UNIT > (uint64_t)(arena.end - arena.next)) {
    arena.overflowed = 1;
    return checked(malloc(size), size);
  }
  *(uint64_t *)arena.next = units;
  block = arena.next + UNIT;
  arena.next += (units + 1) * UNIT;
  return block;
}

static void *arena_calloc(size_t count, size_t size) { return memset(arena_malloc(count * size), 0, count * size); }

static void arena_free(void *block) {
  if (!in_arena(block)) {
    free(block);
    return;
  }
  uint64_t units = ((uint64_t *)block)[-1];
  if (units <= CLASSES) {
    *(void **)block = arena.freed[units];
    arena.freed[units] = block;
  }
}

static void *arena_realloc(void *block, size_t size) {
  if (!block) return arena_malloc(size);
  if (!in_arena(block)) return checked(realloc(block, size), size);
  size_t held = ((uint64_t *)block)[-1] * UNIT;
  if (size <= held) return block;
  void *larger = memcpy(arena_malloc(size), block, held);
  arena_free(block);
  return larger;
}

void arena_install(void) { ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free); }

void arena_open(void *memory, size_t size) {
  memset(&arena, 0, sizeof arena);
  arena.start = arena.next = memory;
  arena.end = arena.start + size;
}

int arena_overflowed(void) { return arena.overflowed; }

void arena_close(void) { memset(&arena, 0, sizeof arena); }
