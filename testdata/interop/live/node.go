package live

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// A node is a running script of the folder js, which answers each line of input with JSON, in the same order.
type node struct {
	questions io.Writer
	answers   *json.Decoder

	writing      sync.Mutex
	lastAnswered chan struct{} // closed once the answer to the latest question has been read
}

func startNode(t testing.TB, script string) *node {
	t.Helper()
	folder := fixture.Path("testdata/interop/live/js")
	// Go's test cache does not see what a child process reads, so this also tells the cache of both files.
	for _, name := range []string{script, "node_modules/.package-lock.json"} {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Fatalf("the JS clients are not installed: run \"npm ci\" in %s (%v)", folder, err)
		}
	}

	command := exec.Command("node", filepath.Join(folder, script))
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
	return &node{questions: input, answers: json.NewDecoder(output)}
}

// ask writes a line to the script, and decodes its answer. Several questions may be open at once.
func (n *node) ask(t testing.TB, line string, answer any) {
	t.Helper()
	answered := make(chan struct{})
	defer close(answered)

	n.writing.Lock()
	earlier := n.lastAnswered
	n.lastAnswered = answered
	_, err := fmt.Fprintln(n.questions, line)
	n.writing.Unlock()
	if err != nil {
		t.Fatalf("the JS clients take no more input: %v", err)
	}

	if earlier != nil {
		<-earlier
	}
	if err := n.answers.Decode(answer); err != nil {
		t.Fatalf("the JS clients gave no answer: %v", err)
	}
}
