package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// outputs runs the command lines of runs.txt. It lists their exit codes, and the members of their JSON.
func (b build) outputs(t *testing.T) (lines []string) {
	t.Helper()
	// A tenant, and a fault that has corrected JSON, bring out members that are otherwise left out.
	edits := strings.NewReplacer(`"protocolBinding"`, `"tenant": "t", "protocolBinding"`, `"1.0"`, `"1.0.0"`)
	agents := map[string]string{
		"HONEST": fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide")}).URL,
		"LYING":  fixture.Serve(t, map[string]string{"": edits.Replace(fixture.Example(t, "tide-1.0"))}).URL,
	}
	for _, run := range recordedLines(t, "runs.txt") {
		arguments := strings.Fields(os.Expand(run, func(name string) string { return agents[name] }))
		code, output := b.run(t, arguments...)
		lines = append(lines, fmt.Sprintf("exit %d: %s", code, run))
		if _, format, found := strings.Cut(run, " -o "); found {
			var document any
			if err := json.Unmarshal(output, &document); err != nil {
				t.Fatalf("%s: %v", run, err)
			}
			lines = append(lines, members(arguments[0]+" -o "+format+": $", document)...)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// foreign names the members whose content comes from a card or a server.
var foreign = []string{"card", "old", "new", "headers", "value"}

// members lists the path of a JSON value and of everything in it: once alone, and once with its type unless it is null.
func members(at string, value any) []string {
	lines := []string{at}
	if slices.Contains(foreign, path.Base(at)) {
		return lines
	}
	switch value := value.(type) {
	case map[string]any:
		lines = append(lines, at+" object")
		for name, member := range value {
			lines = append(lines, members(at+"/"+name, member)...)
		}
	case []any:
		lines = append(lines, at+" array")
		for _, element := range value {
			lines = append(lines, members(at+"/*", element)...)
		}
	case string:
		lines = append(lines, at+" string")
	case float64:
		lines = append(lines, at+" number")
	case bool:
		lines = append(lines, at+" boolean")
	}
	return lines
}
