package report_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// browser drives one tab of a headless Chromium, over the DevTools protocol on a pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
	loaded   bool
	// faults holds the page's uncaught errors, refused loads and requests for anything but itself.
	faults []string
}

type params map[string]any

func findBrowser(t *testing.T) string {
	for _, name := range []string{"google-chrome", "chromium", "chromium-browser"} {
		if path, err := exec.LookPath(name); err == nil && runtime.GOOS != "windows" {
			return path
		}
	}
	t.Skip("install Chromium to test the HTML map")
	return ""
}

func startBrowser(t *testing.T) *browser {
	b := &browser{t: t}
	cmd := exec.Command(findBrowser(t), "--headless", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(),
		"--window-size=1400,900",
		"--disable-gpu", "--disable-quic", "--disable-dev-shm-usage", "--no-first-run",
		"--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	theirCommands, commands, err := os.Pipe()
	b.must(err)
	replies, theirReplies, err := os.Pipe()
	b.must(err)
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	// With its output on a pipe, Wait also waits for the browser's children, which write in its folder.
	cmd.Stderr, cmd.WaitDelay = &strings.Builder{}, 10*time.Second
	b.must(cmd.Start())
	b.must(theirCommands.Close())
	b.must(theirReplies.Close())
	t.Cleanup(func() {
		// The browser quits when its pipe closes.
		_, _, _ = commands.Close(), cmd.Wait(), replies.Close()
	})
	b.commands, b.replies = commands, bufio.NewReader(replies)
	target := b.call("Target.createTarget", params{"url": "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", params{"targetId": target, "flatten": true}).SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", params{})
	}
	b.call("Emulation.setFocusEmulationEnabled", params{"enabled": true})
	return b
}

func (b *browser) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

type reply struct {
	TargetID, SessionID string
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

type message struct {
	ID            int
	Method        string
	Params, Error json.RawMessage
	Result        reply
}

func (b *browser) receive() (m message) {
	b.t.Helper()
	data, err := b.replies.ReadBytes(0)
	b.must(err)
	b.must(json.Unmarshal(data[:len(data)-1], &m))
	holds := func(text string) bool { return strings.Contains(string(m.Params), text) }
	elsewhere := m.Method == "Network.requestWillBeSent" && !holds(`"url":"file:`) && !holds(`"url":"data:`)
	if elsewhere || m.Method == "Runtime.exceptionThrown" || m.Method == "Log.entryAdded" && holds(`"level":"error"`) {
		b.faults = append(b.faults, string(m.Params))
	}
	b.loaded = b.loaded || m.Method == "Page.loadEventFired"
	return m
}

func (b *browser) call(method string, arguments params) reply {
	b.t.Helper()
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": arguments}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	data, err := json.Marshal(command)
	b.must(err)
	_, err = b.commands.Write(append(data, 0))
	b.must(err)
	for {
		if m := b.receive(); m.ID == b.lastID {
			if m.Error != nil || m.Result.ExceptionDetails != nil {
				b.t.Fatalf("%s: %s%s", data, m.Error, m.Result.ExceptionDetails)
			}
			return m.Result
		}
	}
}

func (b *browser) open(page string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "map.html")
	b.must(os.WriteFile(path, []byte(page), 0o600))
	b.loaded = false
	b.call("Page.navigate", params{"url": (&url.URL{Scheme: "file", Path: path}).String()})
	for !b.loaded {
		b.receive()
	}
}

func (b *browser) eval(expression string) string {
	b.t.Helper()
	return b.call("Runtime.evaluate", params{"expression": "String(" + expression + ")"}).Result.Value
}

func (b *browser) want(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (b *browser) text(selector string) string {
	b.t.Helper()
	return b.eval(fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

func (b *browser) wantCount(selector string, want int) {
	b.t.Helper()
	b.want(fmt.Sprintf("document.querySelectorAll(%q).length", selector), fmt.Sprint(want))
}

func (b *browser) focus(selector string) {
	b.t.Helper()
	b.eval(fmt.Sprintf("document.querySelector(%q).focus()", selector))
}

// press presses keys as a person does. Each is a character, or a name such as "Enter".
func (b *browser) press(keys ...string) {
	b.t.Helper()
	codes := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
		"ArrowDown": 40}
	for _, key := range keys {
		text := map[string]string{"Enter": "\r"}[key]
		if len(key) == 1 {
			text = key
		}
		b.call("Input.dispatchKeyEvent", params{"type": "keyDown", "key": key, "text": text,
			"windowsVirtualKeyCode": codes[key]})
		b.call("Input.dispatchKeyEvent", params{"type": "keyUp", "key": key, "windowsVirtualKeyCode": codes[key]})
	}
}
