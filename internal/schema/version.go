package schema

import (
	"cmp"
	"strings"
)

// CompareVersions orders the names of migrations as their tools do: runs of digits by value, so that 2 comes before
// 10, and V1__a before V1.2__b before V1.10__c.
func CompareVersions(a, b string) int {
	return cmp.Or(compareNumbers(leadingVersion(a), leadingVersion(b)), compareNumbers(a, b), strings.Compare(a, b))
}

// leadingVersion returns the part of a Flyway name that holds its version.
func leadingVersion(name string) string {
	if version, _, found := strings.Cut(name, "__"); found && len(version) > 1 && version[0] == 'V' {
		return strings.ReplaceAll(version, "_", ".")
	}
	return name
}

func compareNumbers(a, b string) int {
	for a != "" && b != "" {
		x, y := digits(a), digits(b)
		if x == 0 || y == 0 {
			if a[0] != b[0] {
				return cmp.Compare(a[0], b[0])
			}
			a, b = a[1:], b[1:]
			continue
		}
		m, n := strings.TrimLeft(a[:x], "0"), strings.TrimLeft(b[:y], "0")
		if order := cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n)); order != 0 {
			return order
		}
		a, b = a[x:], b[y:]
	}
	return cmp.Compare(len(a), len(b))
}

// digits returns the length of the run of digits that starts text.
func digits(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }
