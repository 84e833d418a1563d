package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
)

var errPartialClone = errors.New("this clone lacks some files of the merge base, and a scan uses no network; " +
	"run `git diff REV >/dev/null` to fetch them, or clone without --filter")

// objects reads blobs from one `git cat-file --batch`.
type objects struct {
	mutex   sync.Mutex
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	// failure is the first error, after which the stream is out of step.
	failure error
}

func (r repository) objects(ctx context.Context) (*objects, error) {
	command := r.command(ctx, "cat-file", "--batch")
	in, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &objects{command: command, in: in, out: bufio.NewReaderSize(out, 1<<16)}, command.Start()
}

func (o *objects) read(id string) (data []byte, err error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.failure == nil {
		data, o.failure = o.ask(id)
	}
	return data, o.failure
}

func (o *objects) ask(id string) ([]byte, error) {
	header, size := "", 0
	_, err := io.WriteString(o.in, id+"\n")
	if err == nil {
		header, err = o.out.ReadString('\n')
	}
	if header == id+" missing\n" {
		return nil, errPartialClone
	}
	if err == nil {
		_, err = fmt.Sscanf(header, id+" blob %d\n", &size)
	}
	data := make([]byte, size+1)
	if err == nil {
		_, err = io.ReadFull(o.out, data)
	}
	if err != nil {
		return nil, fmt.Errorf("git cannot read the object %s (%w); check the repository with `git fsck`", id, err)
	}
	return data[:size], nil
}

// close ends git, and returns the first error of any read.
func (o *objects) close() error {
	_ = o.in.Close()
	_, _ = io.Copy(io.Discard, o.out)
	if err := o.command.Wait(); o.failure == nil {
		return err
	}
	return o.failure
}
