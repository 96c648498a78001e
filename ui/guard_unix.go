//go:build unix

package ui

import (
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"

	"github.com/charmbracelet/x/ansi"
)

// guardScript waits for its input to end. Unless it has been dismissed by then, it resets the terminal with the
// escape sequences in $1, and repeats the start of the crash report, which went to the alternate screen.
const guardScript = `trap '' INT QUIT TSTP TTOU TTIN HUP TERM
report=$(head -n 12; cat >/dev/null)
[ "$report" = dismissed ] && exit
stty sane </dev/tty
printf '%s%s\n' "$1" "$report"`

// guardTerminal starts a shell that restores the terminal if this process dies without doing so.
// Bubble Tea recovers from a panic, but no Go code runs after a fatal error or a SIGKILL.
// The guard is a precaution, so the explorer runs without it if it cannot be started.
func guardTerminal() (dismiss func()) {
	fromExplorer, toGuard, err := os.Pipe()
	if err != nil {
		return func() {}
	}
	defer fromExplorer.Close()
	reset := ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseExtSgr + ansi.ResetModeBracketedPaste +
		ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
	guard := exec.Command("/bin/sh", "-c", guardScript, "cardscope-guard", reset)
	guard.Stdin = fromExplorer
	guard.Stdout = os.Stdout
	if guard.Start() != nil {
		return func() { _ = toGuard.Close() }
	}
	_ = debug.SetCrashOutput(toGuard, debug.CrashOptions{}) // without it the guard has no report to repeat
	return func() {
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
		fmt.Fprintln(toGuard, "dismissed")
		_ = toGuard.Close()
		_ = guard.Wait()
	}
}
