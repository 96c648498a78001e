package cli_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/cli"
)

// program is a copy of this test binary that acts as cardscope, and the tests run it as a user would.
// The commands are linked in, so Go's test cache sees a change to them and coverage counts them.
var program string

func TestMain(m *testing.M) {
	testscript.Main(suite{m}, map[string]func(){
		"cardscope": func() { os.Exit(cli.Main(os.Args[1:])) },
	})
}

// A suite runs the tests once testscript has put the program on the PATH.
type suite struct{ *testing.M }

func (s suite) Run() int {
	var err error
	if program, err = exec.LookPath("cardscope"); err != nil {
		panic(err)
	}
	return s.M.Run()
}

// instrumentation returns the variables that the program needs for coverage and for the race detector.
// A test that gives the program an environment of its own adds them.
func instrumentation() []string {
	return []string{"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), "GORACE=atexit_sleep_ms=0"}
}

// buildProgram builds main.go, for tests of start-up: the test binary initialises more packages, in another order.
func buildProgram(t testing.TB, flags ...string) string {
	t.Helper()
	dependOn(t, "main.go", "go.mod")
	binary := filepath.Join(t.TempDir(), filepath.Base(program))
	build := exec.Command("go", slices.Concat([]string{"build", "-buildvcs=false", "-o", binary}, flags, []string{"."})...)
	build.Dir = fixture.Path(".")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

// dependOn makes Go's test cache notice a change under these paths of the repository.
// The cache knows only the files that the test's own process has looked at, and not those that its children read.
func dependOn(t testing.TB, paths ...string) {
	t.Helper()
	for _, path := range paths {
		must(t, filepath.Walk(fixture.Path(path), func(_ string, _ fs.FileInfo, err error) error { return err }))
	}
}

// furnish gives a folder a 0.3 card and a key pair.
func furnish(t testing.TB, folder string) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	must(t, err)
	for name, data := range map[string][]byte{
		"card.json":   []byte(fixture.Example(t, "tide")),
		"private.pem": pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}),
		"public.pem":  pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public}),
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
