//go:build unix

package cli_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// overwritingCommands write card.json over itself, in a furnished folder.
var overwritingCommands = []string{
	"convert card.json --to 1.0 --write card.json",
	"sign card.json --key private.pem --kid k --write card.json",
}

// runInFolder runs a shell line in which "$0" is the program.
func runInFolder(folder, line string) (code int, output string) {
	command := exec.Command("sh", "-c", line, program)
	command.Dir = folder
	printed, _ := command.CombinedOutput() // the code tells
	return command.ProcessState.ExitCode(), string(printed)
}

// forEachWay runs a test of each command on a card that is replaced, and on one that has a second name.
func forEachWay(t *testing.T, test func(t *testing.T, arguments, card, otherName string)) {
	for _, arguments := range overwritingCommands {
		for _, name := range []string{"card.json", "hard-link.json"} {
			t.Run(strings.Fields(arguments)[0]+" "+name, func(t *testing.T) {
				folder := t.TempDir()
				furnish(t, folder)
				card := filepath.Join(folder, "card.json")
				otherName := filepath.Join(folder, name)
				if otherName != card {
					must(t, os.Link(card, otherName))
				}
				test(t, arguments, card, otherName)
				if litter, _ := filepath.Glob(filepath.Join(folder, ".cardscope-*")); len(litter) > 0 {
					t.Errorf("left behind: %s", litter)
				}
			})
		}
	}
}

func TestWritingKeepsOwnerGroupModeAndLinks(t *testing.T) {
	forEachWay(t, func(t *testing.T, arguments, card, otherName string) {
		if os.Geteuid() == 0 {
			must(t, os.Chown(card, 1234, 5678))
		}
		must(t, os.Chmod(card, 0o640))
		var before, after syscall.Stat_t
		must(t, syscall.Stat(card, &before))
		code, output := runInFolder(filepath.Dir(card), `"$0" `+arguments)
		if code != 0 || strings.Contains(output, "2 hard links") != (otherName != card) {
			t.Errorf("exit code %d:\n%s", code, output)
		}
		must(t, syscall.Stat(card, &after))
		if after.Uid != before.Uid || after.Gid != before.Gid || after.Mode != before.Mode ||
			after.Nlink != before.Nlink {
			t.Errorf("%+v became %+v", before, after)
		}
		if fixture.Card(t, otherName).Text.Content == fixture.Example(t, "tide") {
			t.Error("the old card is still there")
		}
	})
}

// A limit on the size of files stands in for a full disk. The old card fits within it, and the new one does not.
func TestAFailedWriteLeavesTheOldCard(t *testing.T) {
	const small = `{"name": "Buoy", "url": "https://buoy.example.com", "protocolVersion": "0.3.0", "description": "%s"}`
	const block = 512
	content := strings.Replace(small, "%s", strings.Repeat("x", block-len(small)), 1)
	forEachWay(t, func(t *testing.T, arguments, card, otherName string) {
		must(t, os.WriteFile(card, []byte(content), 0o600))
		// Some shells count in blocks of 1024 bytes unless they are told to follow POSIX.
		code, output := runInFolder(filepath.Dir(card), `POSIXLY_CORRECT=1; ulimit -f 1; "$0" `+arguments)
		if code != 2 || !strings.Contains(output, "file too large") ||
			!strings.Contains(output, "nothing was changed") {
			t.Errorf("exit code %d:\n%s", code, output)
		}
		if got := string(fixture.Read(t, otherName)); got != content {
			t.Errorf("the file holds %q", got)
		}
	})
}

func TestAnEditDuringACommandIsNotOverwritten(t *testing.T) {
	folder := t.TempDir()
	card := filepath.Join(folder, "card.json")
	// The warnings about this card overfill the pipe, so the command cannot go on to write until they are read.
	var lost strings.Builder
	for i := range 3000 {
		fmt.Fprintf(
			&lost,
			`{"url": "https://tide.example.com/%d", "protocolBinding": "JSONRPC", "protocolVersion": "1.0", "tenant": "t"},`,
			i,
		)
	}
	content := `{"name": "Tide", "supportedInterfaces": [` + strings.TrimSuffix(lost.String(), ",") + `]}`
	must(t, os.WriteFile(card, []byte(content), 0o600))
	command := exec.Command(program, "convert", card, "--to", "0.3", "--speaks", "0.3", "--write", card)
	stderr, err := command.StderrPipe()
	must(t, err)
	must(t, command.Start())
	_, err = stderr.Read(make([]byte, 1))
	must(t, err)
	edited := strings.Replace(content, "Tide", "Edit", 1)
	must(t, os.WriteFile(card, []byte(edited), 0o600))
	output, err := io.ReadAll(stderr)
	must(t, err)
	_ = command.Wait() // the code tells
	if code := command.ProcessState.ExitCode(); code != 2 ||
		!strings.Contains(string(output), "changed since it was read") {
		t.Errorf("exit code %d after %d bytes, ending in:\n%s", code, len(output), output[max(0, len(output)-300):])
	}
	if string(fixture.Read(t, card)) != edited {
		t.Error("the edit was lost")
	}
}

func TestASignalEndsAWriteThatWaitsForAReader(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "big.json"), fixture.WithSkills(t, 2000), 0o600))
	pipe := filepath.Join(folder, "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	for _, ending := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(ending) { // as under nohup, and the program would inherit that
			continue
		}
		term := launch(t, folder, "convert", "big.json", "--to", "1.0", "--write", "pipe")
		reader, err := os.Open(pipe) // this returns once the write has begun
		must(t, err)
		must(t, term.command.Process.Signal(ending))
		if code, raw := term.ends(); code != 2 || !strings.Contains(raw, "interrupted") {
			t.Errorf("%v: exit code %d, output %q", ending, code, raw)
		}
		reader.Close()
	}
}
