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
		// Diesel has written its times both as 20170728002039 and as 2017-07-28-002039.
		if x >= dateDigits && isPartedDate(b) {
			b = unparted(b)
			y = digits(b)
		} else if y >= dateDigits && isPartedDate(a) {
			a = unparted(a)
			x = digits(a)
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

const dateDigits = len("20060102")

func isPartedDate(text string) bool {
	return len(text) >= len("2006-01-02") && digits(text) == 4 && digits(text[5:]) == 2 && digits(text[8:]) == 2 &&
		text[4] == text[7] && (text[4] == '-' || text[4] == '_')
}

// unparted writes the date and time that start a name as one number of fourteen digits.
func unparted(text string) string {
	date, rest := text[:4]+text[5:7]+text[8:10], strings.TrimLeft(text[10:], "-_T")
	size := min(digits(rest), len("150405"))
	return date + (rest[:size] + "000000")[:len("150405")] + "_" + rest[size:]
}
