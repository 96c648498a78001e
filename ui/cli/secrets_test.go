//go:build unix

package cli_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// Every secret in these tests holds this mark, at its start and at its end, so that a part of one is noticed too.
const secretMark = "zq7x"

const (
	usersToken    = "zq7x.Token/of+the~user.zq7x"
	spacedValue   = "zq7x open sesame zq7x"
	usersPassword = "zq7x-password-zq7x"
	addressOfCard = "https://bob:zq7x-hunter-zq7x@tide.example.com/a2a?api%5Fkey=zq7xKEYzq7x&token=zq7xTOKENzq7x"
)

// A secretRun is the outcome of one run of the program.
type secretRun struct {
	code           int
	stdout, stderr string
}

func runWithSecrets(t *testing.T, folder string, variables []string, words ...string) secretRun {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, words...)
	command.Dir = folder
	command.Env = append(instrumentation(), variables...)
	command.Stdout = &stdout
	command.Stderr = &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return secretRun{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// wantNoSecret looks for the mark as text and in both spellings of hex.
func wantNoSecret(t *testing.T, label, output string) {
	t.Helper()
	for _, spelling := range []string{secretMark, hex.EncodeToString([]byte(secretMark)), fmt.Sprintf("% x", secretMark)} {
		if at := strings.Index(output, spelling); at >= 0 {
			t.Errorf("%s prints a secret: %s", label, output[max(0, at-200):min(len(output), at+60)])
		}
	}
}

// echoingServer repeats the request's credentials in a card, in a broken card, in a 401 and in a redirect.
func echoingServer(t *testing.T) *httptest.Server {
	tide := fixture.Example(t, "tide")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		echo := strings.TrimSpace(r.Header.Get("Authorization") + " " + r.Header.Get("X-Api-Key") + " " + password)
		var members strings.Builder
		for padding := 50; padding < 220; padding += 7 { // so that each way of shortening cuts some echo in two
			fmt.Fprintf(&members, `"%s%s": "%[1]s%[2]s", `, strings.Repeat("-", padding), echo)
		}
		card := strings.NewReplacer(
			"https://tide.example.com", "http://"+r.Host,
			"tide.example.com:443", r.Host,
			`"sea"`, `"`+echo+`"`,
			`"skills":`, `"x-icon": "`+echo+`", `+members.String()+`"skills":`,
		).Replace(tide)
		switch r.URL.Path {
		case "/.well-known/agent-card.json":
			w.Header().Set("Etag", echo)
			fmt.Fprint(w, card)
		case "/broken.json":
			fmt.Fprintf(w, `{"name": "%s%s", oops "%[1]s"}`, echo, strings.Repeat("-", 45))
		case "/moved.json":
			http.Redirect(w, r, "/locked.json?from="+strings.ReplaceAll(echo, " ", "%20"), http.StatusFound)
		default:
			w.Header().Set("WWW-Authenticate", `Bearer error="`+echo+`"`)
			http.Error(w, "refused "+echo, http.StatusUnauthorized)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

// reportingCommands are the commands and formats that say something about a card. The source goes last.
var reportingCommands = []string{
	"", "show", "show --wire", "show --bytes",
	"check", "check -o json", "check -o sarif",
	"diff example:tide", "diff example:tide -o json",
	"verify --keys public.pem", "verify --keys public.pem -o json",
	"fix -o markdown", "fix --unsafe -o json",
	"convert --to 1.0 --write out.json", "convert --to dual --steps --write out.json",
	"convert --to 0.3 --write out.binpb", "sign --key private.pem --kid k --write out.json",
}

// cardCommands print the card itself.
var cardCommands = []string{
	"show -o json", "show --bytes -o json", "convert --to 0.3", "convert --to 0.3 --binary",
	"sign --key private.pem --kid k", "verify --payload spec",
}

func TestNoCommandPrintsTheUsersCredential(t *testing.T) {
	server := echoingServer(t)
	withPassword := strings.Replace(server.URL, "//", "//me:"+usersPassword+"@", 1)
	commands := slices.Concat(reportingCommands, cardCommands, []string{"probe", "probe -o json", "show --extended"})
	for name, way := range map[string]struct {
		variables, flags []string
		address          string
	}{
		"variable": {variables: []string{"CARDSCOPE_AUTH=Bearer " + usersToken}, address: server.URL},
		"auth":     {flags: []string{"--auth", "Bearer " + usersToken}, address: server.URL},
		"header":   {flags: []string{"-H", "X-Api-Key: " + spacedValue}, address: server.URL},
		"password": {address: withPassword},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			furnish(t, folder)
			run := func(command, path string) secretRun {
				words := slices.Concat(strings.Fields(command), way.flags, []string{way.address + path})
				result := runWithSecrets(t, folder, way.variables, words...)
				wantNoSecret(t, command+" "+path, result.stdout+result.stderr)
				asksForJSON := strings.Contains(command, "-o json") || strings.Contains(command, "-o sarif")
				printsJSON := asksForJSON && result.stdout != ""
				if printsJSON && !jsontext.Value(result.stdout).IsValid(jsontext.AllowDuplicateNames(true)) {
					t.Errorf("%s %s prints broken JSON", command, path)
				}
				return result
			}
			for _, command := range commands {
				result := run(command, "")
				writesCard := strings.HasPrefix(command, "convert") || strings.HasPrefix(command, "sign")
				refused := result.code == 1 && result.stdout == "" &&
					strings.Contains(result.stderr, "holds a credential")
				if writesCard && !refused {
					t.Errorf("%s does not refuse the card: exit %d\n%s", command, result.code, result.stderr)
				}
			}
			if written, _ := filepath.Glob(filepath.Join(folder, "out.*")); written != nil {
				t.Errorf("a refused card was written to %s", written)
			}
			for path, want := range map[string]string{
				"": "REDACTED", "/broken.json": "****", "/locked.json": `error="`, "/moved.json": "from=",
			} {
				for _, command := range []string{"check", "check -o json", "check -o sarif"} {
					run(command, path)
				}
				if result := run("show", path); !strings.Contains(result.stdout+result.stderr, want) {
					t.Errorf("show %s does not reach the echo:\n%s", path, result.stdout+result.stderr)
				}
			}
		})
	}
}

func TestNoScreenShowsTheUsersCredential(t *testing.T) {
	command := exec.Command(program, echoingServer(t).URL)
	command.Env = []string{"CARDSCOPE_AUTH=Bearer " + usersToken}
	term := onTerminal(t, command, usualSize).shows("[1 ")
	term.types("/x-icon\r").shows("REDACTED")
	for _, screen := range []string{"2", "3", "4", "5"} {
		term.types(screen).shows("[" + screen + " ")
	}
	_, raw := term.types("q").ends()
	wantNoSecret(t, "the explorer", raw)
}

func TestSecretsInACardsURLsAreMaskedExceptInTheCardItself(t *testing.T) {
	folder := t.TempDir()
	furnish(t, folder)
	longAddress := strings.Replace(addressOfCard, "hunter", strings.Repeat("hunter", 80), 1)
	card := strings.NewReplacer(
		`"https://tide.example.com/a2a"`, `"`+addressOfCard+`"`,
		"https://tide.example.com/icon.png", addressOfCard,
		`"skills":`, `"x-icon": "`+longAddress+`", "x-mirror": "`+longAddress+`", "skills":`,
	).Replace(fixture.Example(t, "tide"))
	must(t, os.WriteFile(filepath.Join(folder, "secret.json"), []byte(card), 0o600))
	broken := `{"name": "n", "url": "` + strings.Replace(longAddress, "zq7x@", `\x-zq7x@`, 1) + `"}`
	must(t, os.WriteFile(filepath.Join(folder, "broken.json"), []byte(broken), 0o600))

	for _, command := range reportingCommands {
		for _, file := range []string{"secret.json", "broken.json"} {
			result := runWithSecrets(t, folder, nil, append(strings.Fields(command), file)...)
			wantNoSecret(t, command+" "+file, result.stdout+result.stderr)
			if file == "secret.json" && result.code > 1 {
				t.Errorf("%s could not run:\n%s", command, result.stderr)
			}
		}
	}
	for _, command := range cardCommands {
		result := runWithSecrets(t, folder, nil, append(strings.Fields(command), "secret.json")...)
		wantNoSecret(t, command, result.stderr)
		if !strings.Contains(result.stdout, addressOfCard) {
			t.Errorf("%s alters the card's address:\n%s", command, result.stdout+result.stderr)
		}
	}
}

func TestASlipOnTheCommandLineIsNamedWithoutItsSecret(t *testing.T) {
	folder := t.TempDir()
	furnish(t, folder)
	for line, want := range map[string]string{
		"check card.json --auth Bearer zq7x":               "--auth 'Bearer TOKEN'",
		"check card.json -o sarif --auth Bearer zq7x":      "--auth 'Bearer TOKEN'",
		"check card.json -o json --auth=bearer -zq7x":      "--auth 'Bearer TOKEN'",
		"--auth Bearer zq7x/1 card.json":                   "--auth 'Bearer TOKEN'",
		"show card.json --auth SSWS zq7x":                  "--auth 'Bearer TOKEN'",
		"check card.json -H X-Key: zq7x":                   "-H 'Name: value'",
		"check card.json -kHX-Key:open zq7x":               "-H 'Name: value'",
		"check card.json --header Authorization:Bot zq7x":  "-H 'Name: value'",
		"show card.json --left http://u:zq7x@localhost":    "not a URL",
		"show card.json --right=http://u:zq7x@localhost":   "not a URL",
		"show card.json --timeout http://u:zq7x@localhost": "--timeout",
		"show card.json -auth=zq7x":                        "unknown shorthand flag",
		"show card.json -ume:zq7x":                         "unknown shorthand flag",
		"show card.json ---auth=zq7x":                      "bad flag syntax",
		"check -o sarif ftp://u:zq7x@localhost":            "cannot load",
	} {
		result := runWithSecrets(t, folder, nil, strings.Fields(line)...)
		wantNoSecret(t, line, result.stdout+result.stderr)
		if result.code != 2 || !strings.Contains(result.stderr, want) {
			t.Errorf("%s exits %d, and should say %q:\n%s", line, result.code, want, result.stderr)
		}
	}
}

func TestAWholeCredentialMayStandBeforeAnyOtherWord(t *testing.T) {
	folder := t.TempDir()
	furnish(t, folder)
	host := strings.TrimPrefix(fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide")}).URL, "http://")
	for _, line := range []string{
		"show --auth zq7x card.json", "--auth zq7x show example:tide", "show --auth zq7x -ojson card.json",
		"show -H X-Empty: " + host, "convert --to 0.3 -H X-Api-Version:0.3.0 card.json",
	} {
		if result := runWithSecrets(t, folder, nil, strings.Fields(line)...); result.code != 0 {
			t.Errorf("%s exits %d:\n%s", line, result.code, result.stderr)
		}
	}
}

// A recordingAgent has one JSON-RPC interface with a secret in its address, and remembers the requests to it.
type recordingAgent struct {
	*httptest.Server

	mutex    sync.Mutex
	requests []string
}

func (a *recordingAgent) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet {
		fmt.Fprintf(w, `{"name": "n", "description": "d", "version": "1", "skills": [], "supportedInterfaces": [
			{"url": "http://%s/a2a?token=zq7xOfTheCard", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]}`, r.Host)
		return
	}
	body, _ := io.ReadAll(r.Body)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.requests = append(a.requests, fmt.Sprintln(r.URL, r.Header["Authorization"], r.Header["X-Api-Key"], string(body)))
}

// take returns the requests since it was last called.
func (a *recordingAgent) take() []string {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	requests := a.requests
	a.requests = nil
	return requests
}

func TestAPrintedCurlLineNamesItsVariablesAndThenRuns(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("this test needs curl")
	}
	agent := new(recordingAgent)
	agent.Server = httptest.NewServer(agent)
	defer agent.Close()
	fromEnvironment := []string{"CARDSCOPE_AUTH=Bearer " + usersToken}
	for _, way := range []struct{ environment, words, toSet []string }{
		{environment: fromEnvironment, words: []string{agent.URL}},
		{
			environment: fromEnvironment,
			words:       []string{agent.URL, "--auth", "Bearer zq7xOther", "-H", "X-Api-Key: " + spacedValue},
			toSet:       []string{"AUTHORIZATION=Bearer zq7xOther", "X_API_KEY=" + spacedValue},
		},
		{
			words: []string{strings.Replace(agent.URL, "//", "//me:"+usersPassword+"@", 1)},
			toSet: []string{"URL_USER=me", "URL_PASSWORD=" + usersPassword},
		},
	} {
		result := runWithSecrets(
			t,
			t.TempDir(),
			way.environment,
			append([]string{"probe", "-o", "json"}, way.words...)...)
		wantNoSecret(t, "probe", result.stdout+result.stderr)
		var probe struct {
			Interfaces [1]struct {
				Exchanges map[string]struct {
					Command string `json:"command"`
				} `json:"exchanges"`
			} `json:"interfaces"`
		}
		must(t, json.Unmarshal([]byte(result.stdout), &probe))
		line := probe.Interfaces[0].Exchanges["1.0"].Command
		probed := agent.take()

		variables := append([]string{"PATH=" + os.Getenv("PATH"), "no_proxy=*"}, way.environment...)
		shell := func() string {
			command := exec.CommandContext(t.Context(), "sh", "-c", line)
			command.Env = variables
			output, _ := command.CombinedOutput() // the agent's record tells whether it ran
			return string(output)
		}
		for _, setting := range append(way.toSet, "URL_TOKEN=zq7xOfTheCard") {
			name, _, _ := strings.Cut(setting, "=")
			if output := shell(); !strings.Contains(output, name+": set it to") || agent.take() != nil {
				t.Errorf("%s\ndoes not stop to ask for %s: %s", line, name, output)
			}
			variables = append(variables, setting)
		}
		output := shell()
		if repeated := agent.take(); len(repeated) != 1 || !slices.Contains(probed, repeated[0]) {
			t.Errorf("%s\nsends %q, and the probe sent %q: %s", line, repeated, probed, output)
		}
	}
}
