package live

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// A node is a running js/run.js.
type node struct {
	cards        io.Writer
	observations *json.Decoder
}

func startNode(t testing.TB) *node {
	t.Helper()
	folder := fixture.Path("testdata/interop/live/js")
	// Go's test cache does not see what a child process reads, so this also tells the cache of both files.
	for _, name := range []string{"run.js", "node_modules/.package-lock.json"} {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Fatalf("the JS clients are not installed: run \"npm ci\" in %s (%v)", folder, err)
		}
	}

	command := exec.Command("node", filepath.Join(folder, "run.js"))
	command.Stderr = os.Stderr
	input, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	output, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatalf("the JS clients need Node.js: %v", err)
	}
	t.Cleanup(func() {
		input.Close()
		if err := command.Wait(); err != nil {
			t.Errorf("the JS clients ended badly: %v", err)
		}
	})
	return &node{cards: input, observations: json.NewDecoder(output)}
}

func (n *node) run(t testing.TB, card []byte) []Observation {
	t.Helper()
	if _, err := fmt.Fprintln(n.cards, base64.StdEncoding.EncodeToString(card)); err != nil {
		t.Fatalf("the JS clients take no more cards: %v", err)
	}
	var observations []Observation
	if err := n.observations.Decode(&observations); err != nil {
		t.Fatalf("the JS clients gave no answer: %v", err)
	}
	return observations
}
