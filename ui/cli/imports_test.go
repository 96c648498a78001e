package cli_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const module = "github.com/a2a-cardscope/cardscope/"

// rooms lists the folders from the lowest up. A package may import from its own room, and from those before it.
var rooms = []string{
	"gen", "model", "decode",
	"ui/internal/kit", "ui/internal/core", "ui/internal/view", "ui/internal/report",
	"ui/internal/screens", "ui/internal/places", "ui",
}

// under reports whether a package is in one of some folders, or below one.
func under(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		return path == folder || strings.HasPrefix(path, folder+"/")
	})
}

// objection says why one of our packages may not import another package, or returns "".
func objection(from, to string) string {
	to, ours := strings.CutPrefix(to, module)
	roomOf := func(path string) int {
		return slices.IndexFunc(rooms, func(room string) bool { return under(path, room) })
	}
	isScreen := func(path string) bool { return strings.HasPrefix(path, "ui/internal/screens/") }
	const kit, core = "ui/internal/kit", "ui/internal/core"
	switch {
	case ours && (roomOf(to) < 0 || roomOf(to) > roomOf(from)):
		return "imports run one way"
	case isScreen(from) && isScreen(to):
		return "no screen imports another"
	case ours && under(from, kit) && !under(to, kit) && to != "model" && to != "model/phrase":
		return "the kit knows no card, but only errors, secrets and phrases"
	case under(from, core) && under(to, kit):
		return "the core knows no terminal"
	case under(to, "github.com/charmbracelet") && from != "ui" && !under(from, kit, "ui/cli"):
		return "only the root model, the kit and the commands know of the terminal"
	case (to == "net" || under(to, "google.golang.org/grpc", "net/http")) &&
		!under(from, "decode/load", "decode/probe", "decode/internal"):
		return "only load, probe and their internal packages use the network"
	case to == "os" && under(from, "model"):
		return "model does no I/O"
	}
	return ""
}

func TestEachPackageImportsOnlyWhatItMayKnow(t *testing.T) {
	dependOn(t, "gen", "model", "decode", "ui")
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./gen/...", "./model/...", "./decode/...", "./ui/...")
	list.Dir = fixture.Path(".")
	output, err := list.Output()
	must(t, err)
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], module)
		for _, to := range paths[1:] {
			if why := objection(from, to); why != "" {
				t.Errorf("%s imports %s, but %s", from, to, why)
			}
		}
	}
}
