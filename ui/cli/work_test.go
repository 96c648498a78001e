package cli_test

import (
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// calls runs a command in a build that counts its statements, and returns how often each function was entered.
func calls(t *testing.T, binary string, arguments ...string) map[string]int {
	t.Helper()
	counters := t.TempDir()
	command := exec.Command(binary, arguments...)
	command.Env = []string{"GOCOVERDIR=" + counters}
	_ = command.Run() // A card may be at fault.
	dump, err := exec.Command("go", "tool", "covdata", "debugdump", "-i", counters).Output()
	must(t, err)
	entered := map[string]int{}
	firstBlock := regexp.MustCompile(`Func: (\S+)\nSrcfile: \S*/(\w+)/\w+\.go\n(?s:.*?)\n0: [^=]*=\d+ = (\d+)`)
	for _, match := range firstBlock.FindAllStringSubmatch(string(dump), -1) {
		entered[match[2]+"."+match[1]], _ = strconv.Atoi(match[3])
	}
	return entered
}

func TestEachPieceOfWorkOnACardIsDoneOnce(t *testing.T) {
	t.Parallel()
	binary := buildProgram(t, "-cover", "-covermode=atomic", "-coverpkg=.,./model/check,./model/sdk,./model/read")
	for line, want := range map[string]map[string]int{
		"check example:messy -o json": {"check.Card": 1, "sdk.Run": 1},
		"show example:tide-dual":      {"check.Card": 1, "sdk.Run": 1, "read.JSON": 2},
		"fix example:tide":            {"check.Card": 1, "sdk.Run": 1},
		"check example:live":          {"check.Card": 1, "sdk.Run": 1},
		// A fix costs one more check, on the card that it makes.
		"check example:looks-open": {"check.Card": 2, "sdk.Run": 2},
		"fix example:looks-open":   {"check.Card": 2, "sdk.Run": 2},
	} {
		got := calls(t, binary, strings.Fields(line)...)
		for function, times := range want {
			if got[function] != times {
				t.Errorf("%s calls %s %d times, want %d", line, function, got[function], times)
			}
		}
	}
}
