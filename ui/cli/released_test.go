package cli_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// These tests hold this build to what releases wrote and accepted. Additions pass.
// UPDATE=1 leaves the records alone: only record_test.go writes them, from the released commit.
const released = "testdata/released/"

// A build is a cardscope binary, and the folder in which it runs.
type build struct{ binary, folder string }

func thisBuild() build { return build{program, fixture.Path(released)} }

// run returns the exit code and standard output of a command line.
func (b build) run(t *testing.T, arguments ...string) (code int, output []byte) {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(b.binary, arguments...)
	command.Dir = b.folder
	command.Env = instrumentation()
	command.Stderr = &stderr
	output, err := command.Output()
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		t.Logf("%v: %v\n%s", arguments, err, &stderr)
	} else {
		must(t, err)
	}
	return command.ProcessState.ExitCode(), output
}

// succeed returns the standard output of a command line that must exit 0.
func (b build) succeed(t *testing.T, arguments ...string) []byte {
	t.Helper()
	code, output := b.run(t, arguments...)
	if code != 0 {
		t.Fatalf("%v exits %d:\n%s", arguments, code, output)
	}
	return output
}

// content returns what a card holds, as ProtoJSON under the definition of each generation that it was written for.
func (b build) content(t *testing.T, card string) map[string]any {
	t.Helper()
	var shown struct {
		Readings []struct {
			Definition string
			Card       any
		}
	}
	must(t, json.Unmarshal(b.succeed(t, "show", card, "--left", "v0.3.0", "--right", "v1.0.1", "-o", "json"), &shown))
	name := filepath.Base(card)
	content := map[string]any{}
	for _, reading := range shown.Readings {
		generation := reading.Definition[len("v"):len("v0.3")]
		if strings.Contains(name, "-"+generation) || strings.Contains(name, "-dual") {
			content[reading.Definition] = reading.Card
		}
	}
	return content
}

func recordedLines(t *testing.T, name string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(string(fixture.Read(t, released+name))), "\n")
}

func TestReleasedCardsOpenWithTheSameContent(t *testing.T) {
	dependOn(t, released)
	for _, record := range fixture.Glob(t, released+"cards/*/*.content") {
		card := strings.TrimSuffix(record, ".content")
		t.Run(filepath.Base(card), func(t *testing.T) {
			var want map[string]any
			must(t, json.Unmarshal(fixture.Read(t, record), &want))
			if got := thisBuild().content(t, card); len(want) == 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("the card reads as\n%v\nand the release read it as\n%v", got, want)
			}
		})
	}
}

func TestReleasedSignaturesVerify(t *testing.T) {
	dependOn(t, released)
	for _, card := range fixture.Glob(t, released+"cards/*/signed-*.json") {
		t.Run(filepath.Base(card), func(t *testing.T) {
			var written, verified struct{ Signatures []struct{ Status string } }
			must(t, json.Unmarshal(fixture.Read(t, card), &written))
			key := strings.TrimSuffix(card, ".json") + ".pub.pem"
			output := thisBuild().succeed(t, "verify", card, "--keys", key, "-o", "json")
			must(t, json.Unmarshal(output, &verified))
			valid := 0
			for _, signature := range verified.Signatures {
				if signature.Status == "valid" {
					valid++
				}
			}
			if valid != len(written.Signatures) {
				t.Errorf("%d of %d signatures are valid:\n%s", valid, len(written.Signatures), output)
			}
		})
	}
}

// Flags are parsed before help is shown, so help proves that a flag is accepted, even if it is hidden.
func TestReleasedCommandsAndFlagsAreAccepted(t *testing.T) {
	for _, line := range recordedLines(t, "commands.txt") {
		code, help := thisBuild().run(t, append(strings.Fields(line)[1:], "--help")...)
		command, _, _ := strings.Cut(line, " -")
		if code != 0 || !bytes.Contains(help, []byte("Usage:\n  "+command)) {
			t.Errorf("the release accepted %q, and this build does not", line)
		}
	}
}

func TestReleasedJSONMembersAndExitCodesRemain(t *testing.T) {
	dependOn(t, released, "testdata/cards")
	present := thisBuild().outputs(t)
	for _, line := range recordedLines(t, "outputs.txt") {
		if !slices.Contains(present, line) {
			t.Errorf("the release gave %q, and this build does not", line)
		}
	}
}
