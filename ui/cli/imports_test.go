package cli_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/a2a-cardscope/cardscope/"
	dependOn(t, "gen", "model", "decode", "ui")
	list := exec.Command(
		"go",
		"list",
		"-f",
		`{{.ImportPath}} {{join .Imports " "}}`,
		"./gen/...",
		"./model/...",
		"./decode/...",
		"./ui/...",
	)
	list.Dir = fixture.Path(".")
	output, err := list.Output()
	must(t, err)
	layer := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		return slices.Index([]string{"gen", "model", "decode", "ui"}, top)
	}
	under := func(path string, prefixes ...string) bool {
		return slices.ContainsFunc(
			prefixes,
			func(prefix string) bool { return strings.HasPrefix(strings.TrimPrefix(path, module), prefix) },
		)
	}
	for line := range strings.Lines(string(output)) {
		from, imports := strings.Fields(line)[0], strings.Fields(line)[1:]
		for _, to := range imports {
			switch {
			case strings.HasPrefix(to, module) && (layer(to) < 0 || layer(to) > layer(from)):
				t.Errorf("%s imports %s, against ui → decode → model → gen", from, to)
			case under(to, "github.com/charmbracelet/") && !under(from, "ui"):
				t.Errorf("%s imports %s, and only ui may know of the terminal", from, to)
			case (to == "net" || under(to, "google.golang.org/grpc", "net/http")) && !under(from, "decode/load", "decode/probe", "decode/internal"):
				t.Errorf(
					"%s imports %s, and only load, probe and their internal packages may use the network",
					from,
					to,
				)
			case to == "os" && under(from, "model"):
				t.Errorf("%s imports os, and model does no I/O", from)
			}
		}
	}
}
