package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestCommands(t *testing.T) {
	dependOn(t, "testdata/released", "testdata/cards")
	dependOn(t, "testdata/containers")
	tide := fixture.Example(t, "tide")
	honest := fixture.Serve(
		t,
		map[string]string{"": tide, "extended": strings.Replace(tide, `"sea"`, `"sea", "members"`, 1)},
	)
	lying := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide-1.0")})
	varying := fixture.Serve(t, map[string]string{"": tide, "1.0": fixture.Example(t, "tide-1.0")})
	testscript.Run(t, testscript.Params{
		Dir: fixture.Path("testdata/scripts"),
		Setup: func(env *testscript.Env) error {
			furnish(t, env.WorkDir)
			env.Vars = append(
				env.Vars,
				"CARDS="+fixture.Path("testdata/cards"),
				"HONEST="+honest.URL,
				"LYING="+lying.URL,
				"VARYING="+varying.URL,
			)
			env.Vars = append(env.Vars, "CONTAINERS="+fixture.Path("testdata/containers"),
				"CAPTURES="+fixture.Path("testdata/captures"), "FAULTS="+fixture.Path("testdata/faults"))
			env.Vars = append(env.Vars, instrumentation()...)
			return os.WriteFile(filepath.Join(env.WorkDir, "hostile.json"), []byte(fixture.Hostile), 0o600)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			"json":  jsonHas,
			"plain": plain,
			"mode":  mode,
		},
	})
}

// exits CODE ARG... runs the program and checks its exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec(program, args[1:]...)); ok {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// json POINTER VALUE checks one value of the JSON on stdout.
func jsonHas(ts *testscript.TestScript, _ bool, args []string) {
	output, err := decode.Card([]byte(ts.ReadFile("stdout")), decode.JSON) // it reads any JSON object
	ts.Check(err)
	if found := output.Doc.Nearest(args[0]); found.Path() != args[0] || found.JSON() != args[1] {
		ts.Fatalf("%s is %s, want %s = %s", found.Path(), found.JSON(), args[0], args[1])
	}
}

// plain checks that nothing in the output can act on a terminal.
func plain(ts *testscript.TestScript, _ bool, _ []string) {
	output := ts.ReadFile("stdout") + ts.ReadFile("stderr")
	if i := strings.IndexFunc(output, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }); i >= 0 {
		ts.Fatalf("raw control character in %q", output[max(0, i-40):i+1])
	}
}

// mode FILE OCTAL checks a file's permissions.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	if got := strconv.FormatUint(uint64(info.Mode().Perm()), 8); got != args[1] {
		ts.Fatalf("%s has the mode %s, want %s", args[0], got, args[1])
	}
}
