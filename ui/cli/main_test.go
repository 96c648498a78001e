package cli_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// program is the real binary. Every test here runs it as a user would.
var program string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "cardscope")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	program = filepath.Join(folder, "cardscope")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", program, ".")
	build.Dir = fixture.Path(".")
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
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
