package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

func writeJSON(w *bufio.Writer, r *Report, o Options) error {
	whole := *r
	whole.Version = Version
	whole.Sites, whole.Findings, whole.Contracts = []Site{}, []Finding{}, []Contract{}
	whole.Unresolved, whole.Skipped = orEmpty(r.Unresolved), orEmpty(r.Skipped)
	whole.Coverage = orEmpty(r.Coverage)
	findings := o.shown(r.Findings)
	for i := range findings {
		findings[i].Resources = orEmpty(findings[i].Resources)
	}
	if r.Target != "" {
		whole.Dependents, whole.Similar, whole.Possible = orEmpty(r.Dependents), orEmpty(r.Similar), orEmpty(r.Possible)
	}
	if o.Command == "diff" {
		whole.Possible = orEmpty(r.Possible)
	}
	var rest bytes.Buffer
	if err := encodeJSON(&rest, whole); err != nil {
		return err
	}
	// The first three lists are most of a report. Encoded at once, they would take five times their size.
	if err := fillList(w, &rest, r.Sites); err != nil {
		return err
	}
	if err := fillList(w, &rest, findings); err != nil {
		return err
	}
	if err := fillList(w, &rest, r.Contracts); err != nil {
		return err
	}
	_, err := rest.WriteTo(w)
	return err
}

// fillList writes rest up to its next opening bracket, and then the items of that list.
func fillList[T any](w *bufio.Writer, rest *bytes.Buffer, items []T) error {
	if _, err := w.Write(rest.Next(bytes.IndexByte(rest.Bytes(), '[') + 1)); err != nil || len(items) == 0 {
		return err
	}
	// Some batches at a time are encoded in parallel.
	const batch, batches = 128, 16
	separator := ""
	for some := range slices.Chunk(items, batch*batches) {
		texts, err := iter.MapErr(slices.Collect(slices.Chunk(some, batch)), encodeItems)
		if err != nil {
			return err
		}
		for _, text := range texts {
			if _, err := fmt.Fprintf(w, "%s%s", separator, text); err != nil {
				return err
			}
			separator = ","
		}
	}
	_, err := w.WriteString("\n  ")
	return err
}

// encodeItems writes some items as they stand in a list of the report, without its brackets.
func encodeItems[T any](items *[]T) ([]byte, error) {
	var list bytes.Buffer
	err := newEncoder(&list, "  ").Encode(*items)
	return bytes.TrimSuffix(bytes.TrimPrefix(list.Bytes(), []byte("[")), []byte("\n  ]\n")), err
}

// orEmpty keeps a list from being written as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

func encodeJSON(w io.Writer, value any) error { return newEncoder(w, "").Encode(value) }

func newEncoder(w io.Writer, prefix string) *json.Encoder {
	encoder := json.NewEncoder(plainJSON{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	return encoder
}

// plainJSON keeps JSON safe to show. An encoder hands it each value whole.
type plainJSON struct{ w io.Writer }

func (p plainJSON) Write(data []byte) (int, error) {
	_, err := p.w.Write(plain.JSON(data))
	return len(data), err
}

// Decode reads a report that was written as JSON. It rejects other JSON, and reports of a newer version.
func Decode(source io.Reader) (*Report, error) {
	data, err := io.ReadAll(source)
	if err != nil {
		return nil, err
	}
	var r Report
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &r)
	const mend = "write one with: shadowscan scan --format json -o FILE"
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("not a shadowscan report (%w); %s", err, mend)
	case r.Version > Version && (err != nil || r.Sites != nil || r.Findings != nil):
		return nil, fmt.Errorf("a report of version %d, but this shadowscan reads version %d; "+
			"install a newer shadowscan", r.Version, Version)
	case err != nil || r.Version < 1 || r.Sites == nil || r.Findings == nil:
		return nil, errors.New("not a shadowscan report; " + mend)
	}
	return &r, nil
}
