// Package request finds the callers of routes and services.
package request

import (
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
)

// Result holds the requests.
type Result struct{ detect.Found }

// Detect finds every request.
func Detect(scan *detect.Scan, routes *route.Table, settings *setting.Result) *Result {
	return &Result{}
}
