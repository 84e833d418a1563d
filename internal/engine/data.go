package engine

import "github.com/shadowscan/shadowscan/internal/detect"

// detectData replays the schema and finds the sites of tables and columns.
// It sets Found.Data, and the report's Schema and Dropped.
func (r *Result) detectData() detect.Found {
	r.Report.Schema = map[string][]string{}
	return detect.Found{}
}
