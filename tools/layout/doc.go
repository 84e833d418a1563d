// Package layout holds only tests: they keep imports pointing down, and the public API as it was promised.
package layout
