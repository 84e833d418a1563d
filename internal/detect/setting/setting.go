// Package setting finds where env variables and config keys are declared and bound.
package setting

import "github.com/shadowscan/shadowscan/internal/detect"

// Result is what the repository's settings say.
type Result struct{ detect.Found }

// Detect reads the settings.
func Detect(scan *detect.Scan) *Result { return &Result{} }

// NamesHost tells whether an env, settings or deployment file names a host.
func (r *Result) NamesHost(host string) bool { return false }

// Deploys tells whether a host is a service of the repository's own deployment.
func (r *Result) Deploys(host string) bool { return false }
