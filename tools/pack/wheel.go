package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
)

// wheel holds the binary as a script, which an installer puts on PATH as it is. No Python runs when it does.
func (r release) wheel() (string, []entry, error) {
	version := strings.NewReplacer("-dev.", ".dev", "-a.", "a", "-b.", "b", "-rc.", "rc").Replace(r.version)
	base := "shadowscan-" + version
	metadata := fmt.Sprintf("Metadata-Version: 2.1\nName: shadowscan\nVersion: %s\nSummary: %s\nLicense: MIT\n",
		version, summary)
	format := "Wheel-Version: 1.0\nGenerator: shadowscan\nRoot-Is-Purelib: false\n"
	for _, tag := range r.platform.wheelTags {
		format += "Tag: py3-none-" + tag + "\n"
	}
	licence, err := r.copies(base+".dist-info/", "LICENSE")
	entries := append([]entry{r.program(base + ".data/scripts/")}, licence...)
	entries = append(entries,
		entry{name: base + ".dist-info/METADATA", data: []byte(metadata)},
		entry{name: base + ".dist-info/WHEEL", data: []byte(format)})

	record := entry{name: base + ".dist-info/RECORD"}
	for _, e := range entries {
		sum := sha256.Sum256(e.data)
		record.data = fmt.Appendf(
			record.data,
			"%s,sha256=%s,%d\n",
			e.name,
			base64.RawURLEncoding.EncodeToString(sum[:]),
			len(e.data),
		)
	}
	record.data = fmt.Appendf(record.data, "%s,,\n", record.name)
	return fmt.Sprintf(
			"%s-py3-none-%s.whl",
			base,
			strings.Join(r.platform.wheelTags, "."),
		), append(
			entries,
			record,
		), err
}
