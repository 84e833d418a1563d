package engine

import (
	"testing"

	"golang.org/x/tools/txtar"
)

// Baselines hold fingerprints, so the same finding must keep this one in every release.
func TestFingerprintsAreStable(t *testing.T) {
	const code = "def load():\n    open('/srv/a.csv')\n    open('/srv/a.csv')\n"
	for _, above := range []string{"", "import os\n\n\n"} {
		findings := scanArchive(t, txtar.Parse([]byte("-- a.py --\n"+above+code))).Report.Findings
		if len(findings) != 2 || findings[0].Fingerprint != "637a22c553d9df8ad1e6c27b" ||
			findings[1].Fingerprint != "1e46b1f01eeb9791444d0364" {
			t.Errorf("got %+v", findings)
		}
	}
}
