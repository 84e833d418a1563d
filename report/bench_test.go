package report_test

import (
	"io"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

func BenchmarkRender(b *testing.B) {
	r := large(50_000)
	for _, format := range report.Formats() {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				if err := report.Render(io.Discard, r, report.Options{Format: format, Rules: testRules}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
