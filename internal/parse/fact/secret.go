package fact

import (
	"reflect"
	"slices"
)

// SecretAt returns the secret that starts at an offset.
func (f *File) SecretAt(offset int) (Secret, bool) {
	i, found := slices.BinarySearchFunc(f.Secrets, offset, func(s Secret, at int) int { return s.Start - at })
	if found {
		return f.Secrets[i], true
	}
	return Secret{}, false
}

// WithSource returns a copy of the file that has other text with the same offsets and lines, and the same tree.
func (f *File) WithSource(source string) *File {
	// Once the lines are counted nothing writes to the file, so its sync.Once may be copied with the rest.
	f.lineStarts()
	copied := new(File)
	reflect.ValueOf(copied).Elem().Set(reflect.ValueOf(f).Elem())
	copied.Source = source
	copied.setRecords(slices.Clone(f.records))
	return copied
}
