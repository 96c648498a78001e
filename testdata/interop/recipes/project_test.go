package recipes_test

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// programFolder holds a build of cardscope.
var programFolder string

func TestMain(m *testing.M) {
	code, err := runWithProgram(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

func runWithProgram(m *testing.M) (code int, err error) {
	if programFolder, err = os.MkdirTemp("", "cardscope"); err != nil {
		return 1, err
	}
	defer os.RemoveAll(programFolder)
	build := exec.Command("go", "build", "-o", filepath.Join(programFolder, "cardscope"), ".")
	build.Dir = fixture.Path(".")
	if output, err := build.CombinedOutput(); err != nil {
		return 1, fmt.Errorf("cardscope does not build: %w\n%s", err, output)
	}
	return m.Run(), nil
}

// A project is the folder of a user who follows a recipe. It starts with the old cards and the user's own code.
type project struct {
	t       *testing.T
	sdk     string // sdk is the recipe's name.
	source  string // source is the file that holds the recipe's code.
	folder  string
	address string // address is the host and the port in the cards.
}

func newProject(t *testing.T, sdk string, hasExtendedCard bool) *project {
	t.Helper()
	p := &project{t: t, sdk: sdk, folder: t.TempDir(), address: freeAddress(t)}

	card := strings.ReplaceAll(p.fixture("card.json"), "{url}", p.url())
	const secondSkill = `{"id": "berth", "name": "Berth", "description": "Books a berth", "tags": ["port"]}, `
	p.write("ext.json", strings.Replace(card, `"skills": [`, `"skills": [`+secondSkill, 1))
	if !hasExtendedCard {
		card = strings.Replace(card, `"supportsAuthenticatedExtendedCard": true,`, "", 1)
	}
	p.write("card.json", card)

	if sdk == "go" {
		p.source = "server.go"
		p.write("agent.go", p.fixture("agent.go"))
		return p
	}
	p.source = "server.mjs"
	p.write("agent.mjs", p.fixture("agent.mjs"))
	installed := fixture.Path("testdata/interop/live/js/node_modules")
	modules := filepath.Join(p.folder, "node_modules")
	err := errors.Join(
		os.MkdirAll(filepath.Join(modules, "@a2a-js"), 0o755),
		os.Symlink(filepath.Join(installed, "a2a-1.3.0"), filepath.Join(modules, "@a2a-js", "sdk")),
		os.Symlink(filepath.Join(installed, "express"), filepath.Join(modules, "express")),
	)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func (p *project) url() string { return "http://" + p.address }

func (p *project) fixture(name string) string {
	return string(fixture.Read(p.t, "testdata/interop/recipes/testdata/"+name))
}

func (p *project) write(name, content string) {
	p.t.Helper()
	if err := os.WriteFile(filepath.Join(p.folder, name), []byte(content), 0o644); err != nil {
		p.t.Fatal(err)
	}
}

// try runs a line of a recipe in a shell, with the project's URL and token in it.
func (p *project) try(line string) (string, error) {
	command := exec.Command("sh", "-c", strings.NewReplacer("URL", p.url(), "TOKEN", token).Replace(line))
	command.Dir = p.folder
	command.Env = append(os.Environ(), "PATH="+programFolder+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := command.CombinedOutput()
	return string(output), err
}

// run is try for a line that must succeed.
func (p *project) run(line string) string {
	p.t.Helper()
	output, err := p.try(line)
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", line, err, output)
	}
	return output
}

// command returns the recipe's command that has these words, as cardscope prints it.
func (p *project) command(words string) string {
	p.t.Helper()
	fixture.Read(p.t, "docs/servers.md") // The page changes with the recipes, so this tells Go's test cache of them.
	pattern := regexp.MustCompile(`(?m)^    (cardscope .*` + regexp.QuoteMeta(words) + `.*)$`)
	match := pattern.FindStringSubmatch(p.run("cardscope explain " + p.sdk))
	if match == nil {
		p.t.Fatalf("the recipe has no command with %q", words)
	}
	return match[1]
}

// start builds and runs the server until the test ends.
func (p *project) start() {
	p.t.Helper()
	server := exec.Command("node", p.source)
	if p.sdk == "go" {
		program := filepath.Join(p.folder, "server")
		// The build runs in this module, which has the SDK at the recipe's version.
		build := exec.Command("go", "build", "-o", program,
			filepath.Join(p.folder, p.source), filepath.Join(p.folder, "agent.go"))
		if output, err := build.CombinedOutput(); err != nil {
			p.t.Fatalf("the Go code does not build: %v\n%s", err, output)
		}
		server = exec.Command(program)
	}
	var log strings.Builder
	host, port, _ := net.SplitHostPort(p.address)
	server.Dir = p.folder
	server.Env = append(os.Environ(), "HOST="+host, "PORT="+port)
	server.Stderr = &log
	if err := server.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() {
		_ = server.Process.Kill() // The server may have ended already, and then its log says why.
		_ = server.Wait()
		if p.t.Failed() {
			p.t.Logf("the server's log:\n%s", &log)
		}
	})
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if connection, err := net.Dial("tcp", p.address); err == nil {
			connection.Close()
			return
		}
	}
	p.t.Fatal(`the server does not listen; for JS, run "npm ci" in live/js`)
}
