//go:build unix

package cli_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience only ends a test that would otherwise hang.
const patience = time.Minute

// A terminal runs a command on a pty, and never answers its queries.
type terminal struct {
	t       testing.TB
	command *exec.Cmd
	pty     *os.File
	drawn   chan struct{} // closed when the output ends

	mutex  sync.Mutex
	raw    bytes.Buffer
	screen *vt.Emulator
}

func onTerminal(t testing.TB, command *exec.Cmd, size pty.Winsize) *terminal {
	t.Helper()
	command.Env = append([]string{"TERM=xterm-256color", "LANG=C.UTF-8", "PATH=" + os.Getenv("PATH")}, command.Env...)
	command.Env = append(command.Env, instrumentation()...)
	file, err := pty.StartWithSize(command, &size)
	must(t, err)
	term := &terminal{t: t, command: command, pty: file, drawn: make(chan struct{}, 1), screen: vt.NewEmulator(80, 24)}
	go func() { _, _ = io.Copy(io.Discard, term.screen) }()
	go func() {
		defer close(term.drawn)
		_, _ = io.Copy(term, file) // it ends with an error when the program does
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		file.Close()
	})
	return term
}

var usualSize = pty.Winsize{Cols: 80, Rows: 24}

func launch(t testing.TB, folder string, arguments ...string) *terminal {
	t.Helper()
	command := exec.Command(program, arguments...)
	command.Dir = folder
	return onTerminal(t, command, usualSize)
}

func (term *terminal) Write(data []byte) (int, error) {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	term.raw.Write(data)
	select {
	case term.drawn <- struct{}{}:
	default:
	}
	return term.screen.Write(data)
}

func (term *terminal) state() (screen, raw string) {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.screen.String(), term.raw.String()
}

func (term *terminal) until(what string, holds func(screen string) bool) string {
	term.t.Helper()
	for running, giveUp := true, time.After(patience); ; {
		screen, _ := term.state()
		if holds(screen) {
			return screen
		}
		if !running {
			term.t.Fatalf("the screen never showed %s:\n%s", what, screen)
		}
		select {
		case _, running = <-term.drawn:
		case <-giveUp:
			running = false
		}
	}
}

func (term *terminal) shows(want string) *terminal {
	term.t.Helper()
	term.until(want, func(screen string) bool { return strings.Contains(screen, want) })
	return term
}

func (term *terminal) types(keys string) *terminal {
	term.t.Helper()
	_, err := term.pty.WriteString(keys)
	must(term.t, err)
	return term
}

// ends waits for the program, and returns its exit code and all that it wrote.
func (term *terminal) ends() (code int, raw string) {
	killer := time.AfterFunc(patience, func() { _ = term.command.Process.Kill() })
	defer killer.Stop()
	for running := true; running; {
		_, running = <-term.drawn
	}
	_ = term.command.Wait() // the code tells
	_, raw = term.state()
	return term.command.ProcessState.ExitCode(), raw
}

// endsCleanly checks that the program gave the terminal back as it found it.
func (term *terminal) endsCleanly() {
	term.t.Helper()
	code, raw := term.ends()
	for mode, pair := range map[string][2]string{"the screen": {"?1049h", "?1049l"}, "the cursor": {"?25l", "?25h"}, "the mouse": {"?1002h", "?1002l"}} {
		if strings.LastIndex(raw, pair[0]) > strings.LastIndex(raw, pair[1]) {
			term.t.Errorf("%s was not restored", mode)
		}
	}
	if code != 0 {
		term.t.Errorf("exit code %d:\n%q", code, raw[max(0, len(raw)-400):])
	}
}
