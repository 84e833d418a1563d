package fact

import "reflect"

// WithSource returns a copy of the file that has other text with the same offsets and lines, and shares the tree.
func (f *File) WithSource(source string) *File {
	// Once the lines are counted nothing writes to the file, so its sync.Once may be copied with the rest.
	f.lineStarts()
	copied := new(File)
	reflect.ValueOf(copied).Elem().Set(reflect.ValueOf(f).Elem())
	copied.Source = source
	return copied
}
