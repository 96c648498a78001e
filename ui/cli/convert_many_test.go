package cli_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// convertsAsAlone converts some cards as a folder, and holds each file to what converting it alone gives.
func convertsAsAlone(t *testing.T, cards map[string]string) {
	t.Helper()
	for target, speaks := range map[string]string{"dual": "1.0,0.3", "1.0": "1.0", "0.3": "0.3"} {
		d := emptyDesk(t)
		flags := " --to " + target + " --speaks " + speaks
		want := maps.Clone(cards)
		for name, content := range cards {
			d.write(name, content)
			if alone := d.try("convert " + name + flags); alone.exit == 0 {
				want[name] = alone.stdout
			}
		}
		d.try("convert . --in-place" + flags)
		for name := range cards {
			if d.read(name) != want[name] {
				t.Errorf("to %s, %s differs from converting it alone:\n%s", target, name, d.read(name))
			}
		}
	}
}

func TestAFolderIsConvertedAsEachCardAlone(t *testing.T) {
	t.Parallel()
	tide := fixture.Example(t, "tide")
	cards := map[string]string{
		"marked.json":  "\ufeff" + strings.ReplaceAll(tide, "\n", "\r\n"),
		"unended.json": strings.TrimSpace(tide),
	}
	for _, name := range []string{"tide-1.0", "tide-dual", "legacy", "messy", "signed"} {
		cards[name+".json"] = fixture.Example(t, name)
	}
	convertsAsAlone(t, cards)
}

func TestConvertingManyNeedsTheVersionsAndGroupsItsReasons(t *testing.T) {
	t.Parallel()
	d := emptyDesk(t)
	noEndpoint := d.example("tide-1.0", "supportedInterfaces", "unsupported")
	for name, content := range map[string]string{
		"a.json": d.example("tide"), "b.json": noEndpoint, "c.json": noEndpoint,
		"d.json":     d.example("tide", `"skills"`, `"signatures": [{"protected": "e30", "signature": "AA"}], "skills"`),
		"other.json": `{"private": true}`,
	} {
		d.write(name, content)
	}
	const flags = " --to 1.0 --speaks 1.0"
	d.run(2, "convert . --to 1.0 --in-place").says("--speaks")
	d.run(2, "convert . --write out.json"+flags).says("is for one card")
	d.run(1, "convert ."+flags).says(`\+\+\+ b/a.json`, "2 can be converted, 2 left for a person", "Nothing was written",
		`Clients gained: .*go-2.7.0`, `Clients lost: .*go-0.3.15`, `no endpoint.* \(2 cards\)`, "b.json, c.json", "/signatures")
	d.run(1, "convert . -o markdown"+flags).says("# Convert the Agent Cards to 1.0", "## Lost", "  - `c.json`")
	d.run(1, "convert . -o json"+flags).says(`"kind": "refused"`, `"written": false`)
	d.run(1, "convert a.json d.json --strict"+flags).says("1 can be converted, 1 left")
	if d.read("a.json") != d.example("tide") {
		t.Error("a file was written without --in-place")
	}
	d.run(1, "convert . --in-place"+flags).says("2 converted")
	d.run(0, "convert a.json d.json --in-place"+flags).says("2 with nothing to change")
}

func TestACardIsConvertedWhereItStandsInItsContainer(t *testing.T) {
	t.Parallel()
	d := emptyDesk(t)
	tide := strings.TrimSpace(d.example("tide"))
	quoted, err := json.Marshal(tide)
	must(t, err)
	d.write("all.json", `{"keep": 1, "agents": [`+tide+`, {"card": `+string(quoted)+`}]}`)
	d.write("signed.json", string(fixture.Read(t, "testdata/faults/signed-envelope.json")))
	d.write("card.yaml", string(fixture.Read(t, "testdata/containers/card.yaml")))
	d.write("card.binpb", string(fixture.Read(t, "testdata/faults/kettle-0.3.binpb")))
	const flags = " --to 1.0 --speaks 1.0"
	d.run(0, "convert all.json"+flags).says("2 can be converted")
	before := d.read("signed.json") + d.read("card.yaml") + d.read("card.binpb")
	d.run(1, "convert . --in-place"+flags).says("2 converted, 3 left", "envelope", "only a card in JSON")
	if after := d.read("signed.json") + d.read("card.yaml") + d.read("card.binpb"); after != before {
		t.Error("a file that cannot take its card back has changed")
	}
	d.run(0, "convert all.json"+flags).says("2 with nothing to change")
	d.write("want.txt", d.run(0, "convert example:tide"+flags).stdout)
	for _, card := range []string{"all.json#/agents/0", "all.json#/agents/1/card"} {
		d.run(0, "diff want.txt "+card).says("no differences")
	}
	if !strings.HasPrefix(d.read("all.json"), `{"keep": 1, "agents": [{`) {
		t.Errorf("the container has changed:\n%s", d.read("all.json"))
	}
}

func TestEveryCommandLeavesOutWhatIsExcludedOrIgnored(t *testing.T) {
	t.Parallel()
	d := emptyDesk(t)
	for _, name := range []string{"a.json", "tests/fixtures/b.json", "c.test.json", "build/d.json", "kept.gen.json"} {
		must(t, os.MkdirAll(filepath.Dir(d.path(name)), 0o700))
		d.write(name, d.example("tide"))
	}
	commands := []string{"check", "fix", "convert --to dual --speaks 1.0,0.3", ""}
	for _, command := range commands {
		d.run(0, command+" . --exclude fixtures/ --exclude *.test.json").says(`\b3 cards`)
		d.run(0, command+" . --exclude ./tests/**").says(`\b4 cards`)
	}
	d.run(2, "check . --exclude [").says("not a glob")
	d.run(2, "check . --exclude *").says("nor excluded")

	d.write(".gitignore", "build/\n*.gen.json\n*.test.json\n")
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("what git ignores needs git")
	}
	must(t, exec.Command("git", "init", "-q", d.folder).Run())
	must(t, exec.Command("git", "-C", d.folder, "add", "--force", "kept.gen.json").Run())
	for _, command := range commands {
		d.run(0, command+" .").says(`\b3 cards`)
	}
	d.run(0, "check build").says(`\b1 card`)
}

func TestTheSummaryNamesWhatItCouldNotSee(t *testing.T) {
	t.Parallel()
	d := emptyDesk(t)
	d.write("a.json", d.example("tide"))
	d.write("broken.json", d.example("tide", `"skills"`, `,"skills"`))
	for _, format := range []string{"text", "markdown"} {
		d.run(1, "check . --summary -o "+format).says("broken.json`? may hold a card", "built in code")
	}
	d.run(1, "check . --summary -o json").says(`"unread": \[\s*"broken.json"`)
}
