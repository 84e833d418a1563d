package page

import (
	"fmt"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/inflect"
)

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun = inflect.Plural(noun)
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List joins at most limit items, and counts the rest: "a, b and 3 more".
func List(items []string, limit int) string {
	if len(items) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
