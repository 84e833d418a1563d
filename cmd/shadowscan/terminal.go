package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (a *app) color() bool {
	return a.toStdout() && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
}

// progressLine is one line on stderr that is rewritten in place. Its zero value is ready to use.
type progressLine struct {
	mutex   sync.Mutex
	next    time.Time
	visible bool
}

func (p *progressLine) show(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch now := time.Now(); {
	case done == total:
		fmt.Fprintf(os.Stderr, "\r\x1b[KFollowing names through %d files", total)
	case now.After(p.next):
		p.next = now.Add(80 * time.Millisecond)
		fmt.Fprintf(os.Stderr, "\r\x1b[KReading files: %d of %d", done, total)
	}
	p.visible = true
}

func (p *progressLine) clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.visible {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	p.visible = false
}
