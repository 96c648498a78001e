//go:build unix

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/tour"
)

func TestFromAServerToASavedConversion(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide")})
	folder := t.TempDir()
	term := launch(t, folder, strings.TrimPrefix(agent.URL, "http://")).shows("≠13")
	term.types("2").shows("a tag ends a group").types("3g\r1.0\r").shows("1 of 6")
	term.types("s").shows("agent-card-1.0.json").types("\r").shows("Saved").types("q").endsCleanly()
	card := fixture.Card(t, filepath.Join(folder, "agent-card-1.0.json"))
	if card.Layout != model.Layout10 || !strings.Contains(card.Text.Content, agent.URL) {
		t.Errorf("saved this:\n%s", card.Text.Content)
	}
}

func TestFromAFolderToASavedFixAndBack(t *testing.T) {
	folder := t.TempDir()
	messy := filepath.Join(folder, "messy.json")
	must(t, os.WriteFile(messy, []byte(fixture.Example(t, "messy")), 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "tide.json"), []byte(fixture.Example(t, "tide")), 0o600))
	term := launch(t, folder, ".").shows("2 cards").shows("press F to fix 1")
	term.types("\r").shows("[1 Fields]").types("F").shows("● unsaved").types("s").shows("Saved messy.json")
	term.types("\x1b").shows("press 3 to convert").types("q").endsCleanly()
	if string(fixture.Read(t, messy)) == fixture.Example(t, "messy") {
		t.Error("the file is unchanged")
	}
}

func TestAFolderIsMigratedAndPutBack(t *testing.T) {
	d := emptyDesk(t)
	names := []string{"tide", "legacy"}
	for _, name := range names {
		d.write(name+".json", d.example(name))
	}
	term := launch(t, d.folder, ".").shows("2 cards").shows("all 1.0 SDKs 0")
	term.until("the list is loaded", func(screen string) bool { return !strings.Contains(screen, "loading") })
	term.types("3").shows("What do the servers").types("\r").shows("Press s to write 2 files")
	term.types("s").shows("all 1.0 SDKs 2")
	for _, name := range names {
		if alone := d.run(0, "convert example:"+name+" --to dual --speaks 1.0,0.3"); d.read(name+".json") != alone.stdout {
			t.Errorf("%s is not what converting it alone gives", name)
		}
	}
	term.types("u").shows("all 1.0 SDKs 0").types("q").endsCleanly()
	for _, name := range names {
		if d.read(name+".json") != d.example(name) {
			t.Errorf("%s is not put back", name)
		}
	}
}

func TestSeveralCardsWithoutATerminalAreSummedUp(t *testing.T) {
	folder := t.TempDir()
	tide := fixture.Example(t, "tide")
	must(t, os.WriteFile(filepath.Join(folder, "all.json"), []byte("["+tide+","+tide+","+tide+"]"), 0o600))
	for _, line := range []string{".", "all.json", "<all.json", "example:tide example:messy example:legacy"} {
		command := exec.Command("sh", "-c", `"$0" `+line, program)
		command.Dir = folder
		if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), "3 cards") {
			t.Errorf("%s: %v\n%s", line, err, output)
		}
	}
}

func TestNothingIsAskedOfTheTerminal(t *testing.T) {
	// A terminal that stays silent would stall a query for five seconds.
	binary := buildProgram(t)
	for _, arguments := range [][]string{{"--version"}, {"show", "example:tide"}} {
		code, raw := onTerminal(t, exec.Command(binary, arguments...), usualSize).ends()
		if code != 0 || strings.Contains(raw, "\x1b]11;?") || strings.Contains(raw, "\x1b[6n") {
			t.Errorf("%s: exit code %d, output %q", arguments, code, raw)
		}
	}
}

func TestTheBuiltProgramPassesOnItsExitCode(t *testing.T) {
	command := exec.Command(buildProgram(t), "check", "example:looks-open")
	output, _ := command.CombinedOutput() // the code tells
	if code := command.ProcessState.ExitCode(); code != 1 {
		t.Errorf("exit code %d:\n%s", code, output)
	}
}

func TestFastTypingOnARealTerminal(t *testing.T) {
	term := launch(t, "", "example:tide").shows("≠13").types("jjj").shows("AgentCard 6")
	term.types("up/next-tide\r").shows("id  next-tide").types("q").endsCleanly()
}

func TestAPipedCardStillTakesKeys(t *testing.T) {
	command := exec.Command("sh", "-c", `cat "$1" | "$0"`, program, fixture.Path("decode/load/examples/tide.json"))
	onTerminal(t, command, usualSize).shows("stdin · Tide Agent").types("4").shows("[4 Findings]").types("q").endsCleanly()
}

func TestATerminalWithoutASizeOrColour(t *testing.T) {
	command := exec.Command(program, "example:tide")
	command.Env = []string{"NO_COLOR=1"}
	_, raw := onTerminal(t, command, pty.Winsize{}).shows("│>url").shows("≠14").types("q").ends()
	if colour := regexp.MustCompile(`\x1b\[[\d;]*[1-9]\d*m`).FindString(raw); colour != "" {
		t.Errorf("styled with %q under NO_COLOR", colour)
	}
}

func TestInterruptsRestoreTheTerminal(t *testing.T) {
	launch(t, "", "example:tide").shows("≠13").types("/\x03").endsCleanly()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		term := launch(t, "", "example:tide").shows("≠13")
		must(t, term.command.Process.Signal(signal))
		term.endsCleanly()
	}
}

func TestSuspendAndResume(t *testing.T) {
	command := exec.Command("sh", "-mc", `"$0" example:tide; echo suspended; read line; fg`, program)
	term := onTerminal(t, command, usualSize).shows("≠13").types("\x1a").shows("suspended")
	if screen, _ := term.state(); strings.Contains(screen, "≠13") {
		t.Errorf("the explorer kept the screen:\n%s", screen)
	}
	term.types("\r").shows("≠13").types("q").endsCleanly()
}

func TestStoppingFromOutsideAndResuming(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTSTP, syscall.SIGSTOP} {
		idFile := filepath.Join(t.TempDir(), "pid")
		// A stop can cut an escape sequence in half, which would swallow the first letter that follows it.
		script := `sh -c 'echo $$ >"$1"; exec "$0" example:tide' "$0" "$1"; stty sane; echo is suspended; read line; fg`
		term := onTerminal(t, exec.Command("sh", "-mc", script, program, idFile), usualSize).shows("≠13")
		id, err := strconv.Atoi(strings.TrimSpace(string(fixture.Read(t, idFile))))
		must(t, err)
		must(t, syscall.Kill(id, signal))
		term.shows("suspended").types("\r")
		term.until("a fresh frame", func(screen string) bool {
			return strings.Contains(screen, "≠13") && !strings.Contains(screen, "suspended")
		})
		term.types("4").shows("[4 Findings]").types("q").endsCleanly()
	}
}

func TestTheTerminalIsRestoredWhenTheProgramIsKilled(t *testing.T) {
	idFile := filepath.Join(t.TempDir(), "pid")
	script := `sh -c 'echo $$ >"$1"; exec "$0" example:tide' "$0" "$1"; read line; stty -a`
	term := onTerminal(t, exec.Command("sh", "-c", script, program, idFile), usualSize).shows("≠13")
	id, err := strconv.Atoi(strings.TrimSpace(string(fixture.Read(t, idFile))))
	must(t, err)
	must(t, syscall.Kill(id, syscall.SIGKILL))
	term.until("the usual screen", func(screen string) bool { return !strings.Contains(screen, "≠13") })
	term.types("\r").shows(" icanon").endsCleanly()
}

func TestSavingOntoAPipeWithoutAReaderCanBeLeft(t *testing.T) {
	for name, leave := range map[string]func(*terminal){
		"q":       func(term *terminal) { term.types("q") },
		"ctrl+c":  func(term *terminal) { term.types("\x03") },
		"esc":     func(term *terminal) { term.types("\x1b").shows("Not saved").types("q") },
		"SIGTERM": func(term *terminal) { must(t, term.command.Process.Signal(syscall.SIGTERM)) },
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			must(t, syscall.Mkfifo(filepath.Join(folder, "pipe"), 0o600))
			term := launch(t, folder, "example:tide").shows("≠13").types("3s\x15pipe\ry").shows("esc cancel")
			leave(term)
			term.endsCleanly()
		})
	}
}

func TestEditingReloads(t *testing.T) {
	folder := t.TempDir()
	furnish(t, folder)
	editor := filepath.Join(folder, "my editor")
	must(
		t,
		os.WriteFile(
			editor,
			[]byte("#!/bin/sh\nshift\nsed \"s/Tide Agent/At line $1/\" \"$2\" >\"$2.new\" && mv \"$2.new\" \"$2\"\n"),
			0o700,
		),
	)
	command := exec.Command(program, filepath.Join(folder, "card.json"))
	command.Env = []string{`EDITOR="` + editor + `" -w`}
	onTerminal(t, command, usualSize).shows("≠13").types(":edit\r").shows("At line +5").types("q").endsCleanly()
}

func TestAClosedPipeIsQuiet(t *testing.T) {
	file := filepath.Join(t.TempDir(), "big.json")
	must(t, os.WriteFile(file, fixture.WithSkills(t, 500), 0o600))
	output, err := exec.Command("sh", "-c", `"$0" show "$1" | head -n 1`, program, file).CombinedOutput()
	if err != nil || strings.Count(string(output), "\n") != 1 {
		t.Errorf("got %q (%v)", output, err)
	}
}

func TestWritingToStdoutByNameAppends(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	must(
		t,
		exec.Command(
			"sh",
			"-c",
			`echo earlier >"$1"; "$0" convert example:tide --to 1.0 --write /dev/stdout >>"$1"`,
			program,
			log,
		).Run(),
	)
	if got := string(fixture.Read(t, log)); !strings.HasPrefix(got, "earlier\n{") {
		t.Errorf("the log holds %q", phrase.Shorten(got, 40))
	}
}

func TestNoProtobufOrEscapesGoToATerminal(t *testing.T) {
	if code, raw := launch(t, "", "convert", "example:tide", "--to", "1.0", "--binary").ends(); code != 2 ||
		!strings.Contains(raw, "refusing") {
		t.Errorf("exit code %d, output %q", code, raw)
	}
	file := filepath.Join(t.TempDir(), "card.json")
	must(t, os.WriteFile(file, []byte(fixture.Hostile), 0o600))
	if code, raw := launch(t, "", "convert", file, "--to", "1.0").ends(); code != 0 ||
		strings.ContainsAny(raw, "\u009b\u202e\a") {
		t.Errorf("exit code %d, output %q", code, raw)
	}
}

// walksTrack goes through a track to its end. It presses the key that a task asks for, and otherwise space.
func (term *terminal) walksTrack(name string) *terminal {
	term.t.Helper()
	// The golden file holds each screen, whose heading ends in dots. The narration after that tells the screens apart.
	golden := string(fixture.Read(term.t, "testdata/screens/tour-"+name+".txt"))
	screens := regexp.MustCompile(`(?m)^ .*  ●+○*\n((?:.*\n){4})`).FindAllStringSubmatch(golden, -1)
	if len(screens) < 10 {
		term.t.Fatalf("the track %s has only %d screens", name, len(screens))
	}
	taskKey := regexp.MustCompile(`Press\s+([fp])\s+to`)
	for _, screen := range screens {
		narration := screen[1]
		for line := range strings.Lines(narration) {
			term.shows(strings.TrimSpace(line))
		}
		key := " "
		if task := taskKey.FindStringSubmatch(narration); task != nil {
			key = task[1]
		}
		if strings.Contains(narration, "Press m to") {
			term.types("m").shows("hello").types("\r").shows("Send 2 messages?")
			key = "y"
		}
		term.types(key)
	}
	return term.shows("That was the end of this track")
}

func TestEveryTrackOfTheTour(t *testing.T) {
	term := launch(t, "", "learn").shows("Choose a track")
	for _, track := range tour.Tracks() { // each time, the menu's cursor is on the next one
		term.types("\r").walksTrack(track.Name)
	}
	term.types("\r").shows("That was the tour").types("q").endsCleanly()
}

func TestLearnOpensATrackOrALesson(t *testing.T) {
	launch(t, "", "learn", "debugging").shows("A healthy agent").types("q").endsCleanly()
	launch(t, "", "learn", "6").shows("Security changes shape").types("q").endsCleanly()
}

// BenchmarkFirstFrame times a start until the card's name is on the screen, beside fx if that is installed.
func BenchmarkFirstFrame(b *testing.B) {
	card, home := fixture.Path("testdata/cards/served/js1.3.0-compat.json"), b.TempDir()
	for _, name := range []string{buildProgram(b), "fx"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			if _, err := exec.LookPath(name); err != nil {
				b.Skip(err)
			}
			for b.Loop() {
				command := exec.Command(name, card)
				command.Env = []string{"HOME=" + home, "TERM=tmux-256color"} // which fx does not ask for its background
				term := onTerminal(b, command, usualSize).shows("Tide Agent")
				b.StopTimer()
				if code, _ := term.types("q").ends(); code != 0 {
					b.Fatal("exit code", code)
				}
				b.StartTimer()
			}
		})
	}
}
