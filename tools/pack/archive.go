package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"
)

// entry is one file of an archive.
type entry struct {
	name      string
	data      []byte
	isProgram bool
}

func (e entry) mode() fs.FileMode {
	if e.isProgram {
		return 0o755
	}
	return 0o644
}

// modified is the time of every entry, so that the same binary gives the same packages.
var modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// writeArchive takes the format from the name.
func writeArchive(name string, entries []entry) error {
	write := writeZip
	if strings.HasSuffix(name, "gz") {
		write = writeTar
	}
	var data bytes.Buffer
	if err := write(&data, entries); err != nil {
		return err
	}
	return os.WriteFile(name, data.Bytes(), 0o666)
}

func writeTar(w io.Writer, entries []entry) (err error) {
	packed := gzip.NewWriter(w)
	archive := tar.NewWriter(packed)
	for _, e := range entries {
		header := &tar.Header{Name: e.name, Size: int64(len(e.data)), Mode: int64(e.mode()), ModTime: modified}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(e.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), packed.Close())
}

func writeZip(w io.Writer, entries []entry) error {
	archive := zip.NewWriter(w)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(e.mode())
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(e.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
