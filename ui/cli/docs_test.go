//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// A reader types what a page shows, in a folder with card.json and a key pair, and maybe a loopback agent.
type reader struct {
	t      *testing.T
	folder string
	agent  string // stands in for the documented hosts; without it, every line runs as written
}

func newReader(t *testing.T) reader {
	r := reader{t, t.TempDir(), fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide-1.0")}).URL}
	furnish(t, r.folder)
	return r
}

var documentedAgent = regexp.MustCompile(`(https://)?agent\.example\.com|localhost:9999`)

func (r reader) run(line string) (code int, output string) {
	r.t.Helper()
	if r.agent == "" && documentedAgent.MatchString(line) {
		r.t.Fatalf("%s names a host that the reader does not have", line)
	}
	line = documentedAgent.ReplaceAllString(line, r.agent)
	command := exec.Command("sh", "-c", `cardscope() { "$0" "$@"; }; `+line, program)
	command.Dir = r.folder
	command.Env = append(instrumentation(), "TOKEN=sesame")
	if strings.Contains(line, " learn") && !strings.Contains(line, "--help") {
		return onTerminal(r.t, command, usualSize).shows("╯").types("\x03").ends()
	}
	if strings.Contains(line, "--watch") {
		return onTerminal(r.t, command, usualSize).shows("Fields").types("q").ends()
	}
	printed, _ := command.CombinedOutput() // the code tells
	output = string(printed)
	if r.agent != "" {
		output = strings.ReplaceAll(output, r.agent, "https://agent.example.com")
	}
	return command.ProcessState.ExitCode(), output
}

func pages(t *testing.T) []string { return fixture.Glob(t, "README.md", "docs/*.md") }

func TestTheCommandsInTheDocs(t *testing.T) {
	blocks, exit := regexp.MustCompile("(?s)```console\n(.*?)```"), regexp.MustCompile(`# exit (\d)$`)
	for _, page := range pages(t) {
		r := newReader(t)
		if filepath.Base(page) == "README.md" {
			r.agent = ""
		}
		for _, block := range blocks.FindAllStringSubmatch(string(fixture.Read(t, page)), -1) {
			for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
				lines, want := strings.Split(strings.TrimSuffix(example, "\n"), "\n"), 0
				if match := exit.FindStringSubmatch(lines[0]); match != nil {
					want, _ = strconv.Atoi(match[1])
				}
				code, output := r.run(lines[0])
				if code != want {
					t.Errorf("%s: %s exits %d:\n%s", filepath.Base(page), lines[0], code, output)
				}
				for _, line := range lines[1:] {
					if !strings.Contains(output, strings.TrimSuffix(line, "…")) {
						t.Errorf("%s: %s does not print %q:\n%s", filepath.Base(page), lines[0], line, output)
					}
				}
			}
		}
	}
}

// commandNames starts with the explorer, which has no name.
var commandNames = []string{
	"", "show", "convert", "check", "fix", "diff", "probe", "verify", "sign", "explain", "learn",
}

func TestEachCommandHasExamplesThatRun(t *testing.T) {
	for _, name := range commandNames {
		r := newReader(t)
		_, help := r.run("cardscope " + name + " --help")
		_, examples, found := strings.Cut(help, "Examples:\n")
		if !found {
			t.Errorf("%q has no example", name)
		}
		examples, _, _ = strings.Cut(examples, "\n\n")
		for line := range strings.Lines(examples) {
			if code, output := r.run(line); code > 1 {
				t.Errorf("%s could not run:\n%s", line, output)
			}
		}
	}
}

func TestLinksAndRuleNamesInTheDocs(t *testing.T) {
	// A call of a generic Go function looks like a link, so code is left out.
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	links := regexp.MustCompile(`\]\(([\w./-]+)(?:#([\w-]+))?\)`)
	for _, page := range pages(t) {
		prose := code.ReplaceAllString(string(fixture.Read(t, page)), "")
		for _, link := range links.FindAllStringSubmatch(prose, -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), link[1]))
			if heading := "# " + strings.ReplaceAll(link[2], "-", " "); err != nil ||
				link[2] != "" && !strings.Contains(strings.ToLower(string(target)), heading) {
				t.Errorf("%s has the dead link %s", filepath.Base(page), link[0])
			}
		}
	}
	for _, name := range regexp.MustCompile("`([a-z]+(?:-[a-z]+)+)`").FindAllStringSubmatch(string(fixture.Read(t, "docs/debugging.md")), -1) {
		outcome := sdk.Outcome(name[1])
		if check.Lookup(name[1]) == nil && outcome != sdk.NoCard && outcome != sdk.CallFails {
			t.Errorf("debugging.md names %s, which is neither a rule nor an outcome", name[0])
		}
	}
}

const generated = "<!-- Generated: UPDATE=1 go test ./ui/cli -->\n"

func TestTheTableOfChangesIsCurrent(t *testing.T) {
	const introduction = "Each row is one field number of one message, which is a kind of object in the card. " +
		"The names are the proto's,\nso `icon_url` is `iconUrl` in JSON. A **reused** number now stands for a different " +
		"field, and an optional field\nnow tells \"not set\" from false or empty. `cardscope explain NUMBER` says more."
	_, table := newReader(t).run("cardscope explain -o markdown")
	fixture.Golden(t, "docs/changes.md", generated+strings.Replace(table, "\n\n", "\n\n"+introduction+"\n\n", 1))
}

func TestTheRuleReferenceIsCurrent(t *testing.T) {
	page := generated + `# Rules

These are the findings that check and probe can report. The rules under Probing run only in a probe. The last column names
the step that deals with a finding when you [convert](migrating.md) the card. To repair a card in its own layout, use
[fix](fixing.md).

One cause gives one finding, which names the [clients](clients.md) that it hurts. A correct card gets no error and no
warning. If it fails only because of one client's own limit, or because it serves only one generation, that is a note.
`
	group := ""
	for _, rule := range check.Rules() {
		if rule.Group != group {
			group = rule.Group
			page += "\n## " + group + "\n\n| rule | severity | what it finds | step |\n|---|---|---|---|\n"
		}
		page += fmt.Sprintf("| `%s` | %s | %s | %s |\n", rule.Name, rule.Severity, rule.Doc, rule.Step)
	}
	fixture.Golden(t, "docs/rules.md", page)
}
