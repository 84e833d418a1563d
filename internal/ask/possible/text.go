package possible

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

var largestText = budget.Limit{Max: 32, What: "MB"}

// sniffed is how much of a file is read to tell that it is binary, so that images and archives are not loaded.
const sniffed = 8 << 10

// readText returns a file that gave no facts as bare text, without a language. It returns nil for one that nobody
// writes by hand.
func readText(tree fs.FS, path string) (*fact.File, error) {
	file, err := tree.Open(path)
	if err != nil {
		return nil, errors.New(walk.Unreadable(err))
	}
	defer func() { _ = file.Close() }()
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, sniffed)); err != nil {
		return nil, errors.New(walk.Unreadable(err))
	}
	if _, isText := source.Decode(data.Bytes()); !isText {
		return nil, nil
	}
	if _, err := data.ReadFrom(io.LimitReader(file, int64(largestText.Max)<<20)); err != nil {
		return nil, errors.New(walk.Unreadable(err))
	}
	if data.Len() > largestText.Max<<20 {
		return nil, fmt.Errorf("holds %s, and was not searched for the name", largestText)
	}
	text, ok := source.Text(path, data.Bytes())
	if !ok {
		return nil, nil
	}
	return &fact.File{Path: path, Source: text, Test: walk.IsTest(path)}, nil
}
