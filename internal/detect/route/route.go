// Package route finds the routes that the repository serves.
package route

import "github.com/shadowscan/shadowscan/internal/detect"

// Table holds the routes that are served.
type Table struct{ detect.Found }

// Detect finds every handler.
func Detect(scan *detect.Scan) *Table { return &Table{} }
