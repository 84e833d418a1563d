//go:build unix

package research

import (
	"context"
	"os/exec"
	"syscall"
)

// shell gives a command a process group of its own, so that a timeout ends all that it started.
func shell(ctx context.Context, command string) *exec.Cmd {
	process := exec.CommandContext(ctx, "sh", "-c", command)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	return process
}
