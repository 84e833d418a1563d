// Command shadowscan finds the tables, columns, keys, variables, endpoints and paths that code names by string.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitError       = 2
	exitInterrupted = 130
)

// errFailed ends a command that did its job and has already shown why the check fails.
var errFailed = errors.New("the check failed")

func main() {
	// A limit would count the ballast.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceCollector()
	}
	if os.Getenv("GOMAXPROCS") == "" {
		addSpareProcessor()
	}
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// With a closed pipe as an error in place of a signal, the exit status still tells whether the check passed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	a := &app{}
	root := a.rootCommand()
	root.SetArgs(args)
	done := make(chan error, 1)
	go func() {
		err := root.ExecuteContext(ctx)
		a.caching.Wait()
		done <- err
	}()

	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
	}
	a.progress.clear()
	switch {
	case ctx.Err() != nil:
		windDown(done)
		return exitInterrupted
	case err == nil:
		return exitDone
	case errors.Is(err, errFailed):
		return exitFailed
	}
	fmt.Fprintln(os.Stderr, "shadowscan:", plain.Lines(err.Error()))
	return exitError
}

// warn writes a line that is not a result.
func (a *app) warn(format string, args ...any) {
	a.progress.clear()
	fmt.Fprintln(os.Stderr, "shadowscan:", plain.Line(fmt.Sprintf(format, args...)))
}
