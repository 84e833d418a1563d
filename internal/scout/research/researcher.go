package research

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/scout/page"
)

const maxAnswer = 1 << 20

// seconds turns a setting into a time. None, or one that could overflow, is ten years.
func seconds(setting int) time.Duration {
	const tenYears = 10 * 365 * 24 * 3600
	return time.Duration(min(cmp.Or(setting, tenYears), tenYears)) * time.Second
}

// ask runs the command for each missing need, some at once. A need whose run fails stays missing.
func ask(ctx context.Context, command string, needs []Need, atOnce int, timeout time.Duration) error {
	failures := make([]error, len(needs))
	iter.Iterator[Need]{MaxGoroutines: max(atOnce, 1)}.ForEachIdx(needs, func(i int, need *Need) {
		if need.Status != Missing {
			return
		}
		answer, err := run(ctx, command, *need, timeout)
		if err != nil {
			failures[i] = fmt.Errorf("the researcher gave no answer for %q: %w", need.Topic, err)
			return
		}
		need.Status, need.Answer = Researched, answer
	})
	return errors.Join(failures...)
}

func run(ctx context.Context, command string, need Need, timeout time.Duration) (string, error) {
	need.Status = ""
	input, err := json.Marshal(need)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	answer, complaint := &capped{limit: maxAnswer}, &capped{limit: 300}
	process := shell(ctx, command)
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(string(input)+"\n"), answer, complaint
	// A child that outlives the command must not keep us waiting for its end of the pipe.
	process.WaitDelay = time.Second
	switch err := process.Run(); {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("it ran longer than %s", timeout)
	case err != nil:
		return "", fmt.Errorf("%w %s", err, page.Inline(strings.Join(strings.Fields(string(complaint.data)), " ")))
	case strings.TrimSpace(string(answer.data)) == "":
		return "", errors.New("it printed nothing")
	}
	return string(answer.data), nil
}

// capped keeps the start of what is written to it.
type capped struct {
	data  []byte
	limit int
}

func (c *capped) Write(p []byte) (int, error) {
	c.data = append(c.data, p[:min(len(p), c.limit-len(c.data))]...)
	return len(p), nil
}
