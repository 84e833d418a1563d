#include <stddef.h>
#include <stdint.h>

// One node of a flattened tree. The Go type `record` has the same layout.
typedef struct {
  uint16_t symbol, field;
  uint32_t start, end;
  int32_t parent, last;
  uint32_t named;
} flat_node;

enum { FLAT_OK, FLAT_FAILED, FLAT_OVER_BUDGET, FLAT_TOO_DEEP };

typedef struct {
  flat_node *nodes;
  uint32_t count;
  int status, has_error;
} flat_tree;

flat_tree flat_parse(const void *language, const char *source, uint32_t length, uint64_t budget, uint32_t max_depth,
                     void *arena, size_t arena_size);
uint32_t flat_field_count(const void *language);

void arena_install(void);
void arena_open(void *memory, size_t size);
int arena_overflowed(void);
void arena_close(void);
