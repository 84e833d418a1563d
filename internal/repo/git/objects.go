package git

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

var errPartialClone = errors.New("this clone lacks some files of the merge base, and a scan uses no network; " +
	"run `git diff REV >/dev/null` to fetch them, or clone without --filter")

// sizes returns the size of each of the objects that the repository has.
func (r repository) sizes(ctx context.Context, ids []string) (map[string]int64, error) {
	const check = "--batch-check=%(objectname) %(objectsize)"
	command := r.command(ctx, "cat-file", check, "--buffer")
	command.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	listing, err := output(ctx, command, "cat-file")
	if err != nil {
		// In a partial clone, git stops at the first object that it may not fetch.
		listing, err = r.run(ctx, "cat-file", check, "--batch-all-objects", "--unordered")
	}
	sizes := make(map[string]int64, len(ids))
	for line := range strings.SplitSeq(listing, "\n") {
		id, number, _ := strings.Cut(line, " ")
		if size, err := strconv.ParseInt(number, 10, 64); err == nil {
			sizes[id] = size
		}
	}
	return sizes, err
}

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

// fail makes err the result of close.
func (o *objects) fail(err error) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.failure = cmp.Or(o.failure, err)
	return o.failure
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
