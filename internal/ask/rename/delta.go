package rename

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/aymanbagabas/go-udiff"
	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// fillBinary makes a patch a delta against a file's bytes.
func fillBinary(patch *gitdiff.File, before []byte, edits []udiff.Edit) error {
	after, err := udiff.ApplyBytes(before, edits)
	if err != nil {
		return err
	}
	patch.IsBinary, patch.OldOIDPrefix, patch.NewOIDPrefix = true, blobID(before), blobID(after)
	instructions := delta(len(before), len(after), edits)
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, err = packer.Write(instructions)
	err = errors.Join(err, packer.Close())
	patch.BinaryFragment = &gitdiff.BinaryFragment{
		Method: gitdiff.BinaryPatchDelta, Size: int64(len(instructions)), RawData: packed.Bytes(),
	}
	return err
}

func blobID(data []byte) string {
	return fmt.Sprintf("%x", sha1.Sum(append(fmt.Appendf(nil, "blob %d\x00", len(data)), data...)))
}

// delta writes edits as git's instructions to copy and to insert. A library's encoder would spell out short runs of
// the old bytes, and with them a value.
func delta(before, after int, edits []udiff.Edit) []byte {
	const copyWithAllFields, longestCopy, longestInsert = 0xff, 1<<24 - 1, 0x7f
	out, from := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(before)), uint64(after)), 0
	for _, edit := range append(slices.Clip(edits), udiff.Edit{Start: before, End: before}) {
		for from < edit.Start {
			size := min(edit.Start-from, longestCopy)
			out = binary.LittleEndian.AppendUint32(append(out, copyWithAllFields), uint32(from))
			out, from = append(out, byte(size), byte(size>>8), byte(size>>16)), from+size
		}
		for text := range slices.Chunk([]byte(edit.New), longestInsert) {
			out = append(append(out, byte(len(text))), text...)
		}
		from = edit.End
	}
	return out
}
