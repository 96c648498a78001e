package cli_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// A desk is a folder with the files of testdata/faults, a 0.3 card and a key pair, in which a test runs commands.
type desk struct {
	*testing.T
	folder string
	stdin  string
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	t.Parallel()
	d := emptyDesk(t)
	must(t, os.CopyFS(d.folder, os.DirFS(fixture.Path("testdata/faults"))))
	furnish(t, d.folder)
	return d
}

func emptyDesk(t *testing.T) *desk { return &desk{T: t, folder: t.TempDir()} }

// An output is what a command printed, on stdout and then on stderr.
type output struct {
	*testing.T
	stdout, all string
	exit        int
}

// try runs a command line whose words have spaces between them. Further words may have spaces in them.
func (d *desk) try(line string, more ...string) output {
	var stdout, stderr strings.Builder
	command := exec.Command(program, append(strings.Fields(line), more...)...)
	command.Dir = d.folder
	command.Env = append(instrumentation(), "PATH="+os.Getenv("PATH"))
	command.Stdout = &stdout
	command.Stderr = &stderr
	if d.stdin != "" {
		command.Stdin = strings.NewReader(d.stdin)
	}
	_ = command.Run() // The exit code tells.
	return output{T: d.T, stdout: stdout.String(), all: stdout.String() + stderr.String(), exit: command.ProcessState.ExitCode()}
}

// run is try for a command that must end with an exit code.
func (d *desk) run(exit int, line string, more ...string) output {
	d.Helper()
	out := d.try(line, more...)
	if out.exit != exit {
		d.Errorf("%s exits %d, want %d:\n%s", line, out.exit, exit, out.all)
	}
	return out
}

// says demands a match for each regular expression.
func (o output) says(patterns ...string) output {
	o.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(o.all) {
			o.Errorf("the output lacks %q:\n%s", pattern, o.all)
		}
	}
	return o
}

// never demands that no regular expression matches.
func (o output) never(patterns ...string) {
	o.Helper()
	for _, pattern := range patterns {
		if regexp.MustCompile(pattern).MatchString(o.all) {
			o.Errorf("the output has %q:\n%s", pattern, o.all)
		}
	}
}

func (d *desk) path(name string) string { return filepath.Join(d.folder, name) }

func (d *desk) write(name, content string) {
	d.Helper()
	must(d, os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	must(d, os.WriteFile(d.path(name), []byte(content), 0o644))
}

func (d *desk) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(d.path(name))
	must(d, err)
	return string(data)
}

// keeps fails the test if any of the files has changed by its end.
func (d *desk) keeps(names ...string) {
	for _, name := range names {
		before := d.read(name)
		d.Cleanup(func() {
			if after := d.read(name); after != before {
				d.Errorf("%s has become:\n%s", name, after)
			}
		})
	}
}

// example returns a built-in card after some replacements.
func (d *desk) example(name string, oldNew ...string) string {
	return strings.NewReplacer(oldNew...).Replace(fixture.Example(d, name))
}

// serve starts an agent that gives a card to every GET, with its own address in it, and leaves calls to a handler.
func (d *desk) serve(card func(*http.Request) string, calls http.HandlerFunc) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.Method != http.MethodGet {
			calls(w, r)
			return
		}
		w.Header().Set("Access-Control-Allow-Origin", "https://old.example")
		_, _ = io.WriteString(w, strings.ReplaceAll(card(r), "https://tide.example.com", "http://"+r.Host))
	}))
	d.Cleanup(server.Close)
	return server.URL
}

func always(card string) func(*http.Request) string {
	return func(*http.Request) string { return card }
}

func taskNotFound(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32001,"message":"Task not found"}}`)
}
