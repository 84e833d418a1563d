package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

// replacing is held while a temporary file exists, so that an interrupt never leaves one behind.
var replacing sync.Mutex

// windDown gives an interrupted command a moment to stop the programs that it started,
// then waits for a file that is being put in place, and lets no other begin.
func windDown(done <-chan error) {
	select {
	case <-done:
	case <-time.After(200 * time.Millisecond):
	}
	replacing.Lock()
}

func (a *app) toStdout() bool { return a.output == "" || a.output == "-" || a.output == "/dev/stdout" }

// emit sends what write produces to -o, else to stdout.
func (a *app) emit(write func(io.Writer) error) error {
	a.progress.clear()
	defer a.noteCacheUse()
	if a.toStdout() {
		if err := write(os.Stdout); !errors.Is(err, syscall.EPIPE) {
			return err
		}
		return nil
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	err := a.checkLinks()
	if err == nil {
		err = replaceFile(a.output, content.Bytes())
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", a.output, cause(err))
	}
	return nil
}

// emitText is emit for a result that is already text.
func (a *app) emitText(text string) error {
	return a.emit(func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// checkOutput finds a bad -o before the scan and not after it.
func (a *app) checkOutput() error {
	if a.toStdout() {
		return nil
	}
	if info, err := os.Stat(a.output); err == nil && info.IsDir() {
		return fmt.Errorf("-o %s is a folder; name a file", a.output)
	}
	folder := filepath.Dir(a.output)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s; create it first", a.output, folder)
	}
	return nil
}

// replaceFile gives a file new content, whole or not at all.
func replaceFile(name string, content []byte) error {
	old, err := os.Stat(name)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		// A device or a pipe, such as /dev/null, must not be renamed over.
		return os.WriteFile(name, content, 0o666)
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	replacing.Lock()
	defer replacing.Unlock()
	temporary := filepath.Join(filepath.Dir(name), ".shadowscan-"+rand.Text())
	err = createFile(temporary, content)
	if err == nil && exists {
		err = os.Chmod(temporary, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

// createFile writes a file that does not exist yet, and leaves none if it fails.
func createFile(name string, content []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}

// cause strips the operation and the path from a file error, for messages that name the file themselves.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
