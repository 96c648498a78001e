package convertscreen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A driver stands in for the explorer.
type driver struct {
	t       *testing.T
	screen  *Screen
	subject screen.Subject
	last    screen.Request // the last request that is meant for the user
}

func open(t *testing.T, content string) *driver {
	t.Helper()
	file := filepath.Join(t.TempDir(), "card.json")
	writeFile(t, file, content)
	source, err := load.Card(t.Context(), file, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	d := &driver{t: t, screen: new(Screen)}
	d.subject.Card = analysis.New(source, schema.DefaultPair())
	d.show(screen.Target{})
	return d
}

func writeFile(t *testing.T, file, content string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (d *driver) show(target screen.Target) {
	d.handle(screen.Work{Job: d.screen.Show(d.subject, target)})
}

func (d *driver) handle(request screen.Request) {
	switch r := request.(type) {
	case screen.Work:
		d.handle(r.Job(d.t.Context())())
	case screen.All:
		for _, each := range r {
			d.handle(each)
		}
	case screen.Staged:
		d.subject.Stage = r.Stage
	default:
		d.last = request
	}
}

func (d *driver) press(keys string) {
	for key := range strings.FieldsSeq(keys) {
		action, _ := screen.Lookup(d.screen.Actions(), key)
		d.handle(action.Do())
	}
}

func (d *driver) saveAs(path string) {
	d.press("s")
	d.handle(d.last.(screen.Ask).Then(path))
}

func (d *driver) sees(want string) {
	d.t.Helper()
	size := screen.Size{Width: 130, Height: 30}
	d.handle(d.screen.Fit(size))
	var view strings.Builder
	for _, line := range d.screen.View(size) {
		view.WriteString(line.String() + "\n")
	}
	if !strings.Contains(view.String(), want) {
		d.t.Fatalf("%q is not on the screen:\n%s", want, &view)
	}
}

func TestTheStepOutlastsAReloadButNotARewind(t *testing.T) {
	d := open(t, fixture.Example(t, "tide"))
	d.press("right right")
	d.subject.Card = analysis.New(d.subject.Card.Result, schema.DefaultPair())
	d.subject.Stage = nil
	d.show(screen.Target{})
	d.sees("step 2 of")
	if d.subject.Stage == nil || !strings.HasPrefix(d.subject.Stage.Name, "after step 2 ") {
		t.Fatalf("the stage after a reload is %v", d.subject.Stage)
	}
	d.subject.Stage = nil
	d.show(screen.Target{})
	d.sees("step 0 of")
}

func TestATargetNamesAStepAndALayout(t *testing.T) {
	d := open(t, fixture.Example(t, "tide"))
	name := d.screen.migration.Edits[0].Step.Name
	d.show(screen.Target{Step: name, Layout: model.Layout10})
	d.sees("0.3 → 1.0")
	d.sees("step 1 of")
	d.show(screen.Target{Step: "no-such-step"})
	if _, said := d.last.(screen.Say); !said {
		t.Fatalf("a missing step gave %#v", d.last)
	}
}

func TestSavingOverAnEditAsksFirst(t *testing.T) {
	d := open(t, fixture.Example(t, "tide"))
	file := d.subject.Card.File
	writeFile(t, file, "an edit")
	d.saveAs(file)
	confirm := d.last.(screen.Confirm)
	if !strings.Contains(confirm.Question, "changed since it was read") || string(fixture.Read(t, file)) != "an edit" {
		t.Fatalf("the question was %q, and the file holds %q", confirm.Question, fixture.Read(t, file))
	}
	d.handle(confirm.Then())
	if layout := fixture.Card(t, file).Layout; layout != model.LayoutDual {
		t.Fatalf("the saved card has the %s layout", layout)
	}
	d.sees("Still to supply")
}

func TestAnEditDuringTheQuestionIsKept(t *testing.T) {
	d := open(t, fixture.Example(t, "tide"))
	file := d.subject.Card.File
	d.saveAs(file)
	confirm := d.last.(screen.Confirm)
	if confirm.Question != "replace card.json?" {
		t.Fatalf("the question was %q", confirm.Question)
	}
	writeFile(t, file, "an edit")
	d.handle(confirm.Then())
	if _, failed := d.last.(screen.Failure); !failed || string(fixture.Read(t, file)) != "an edit" {
		t.Fatalf("saving gave %#v, and the file holds %q", d.last, fixture.Read(t, file))
	}
}

func TestACardThatHoldsTheUsersCredentialIsNotSaved(t *testing.T) {
	const token = "token-that-a-server-echoed"
	model.AddCredential("Bearer " + token)
	d := open(t, strings.Replace(fixture.Example(t, "tide"), "Harbour Office", token, 1))
	file := filepath.Join(t.TempDir(), "out.json")
	d.saveAs(file)
	if failure, ok := d.last.(screen.Failure); !ok || !strings.Contains(failure.Err.Error(), "credential") {
		t.Fatalf("saving gave %#v", d.last)
	}
	if _, err := os.Stat(file); err == nil {
		t.Fatal("the file was written")
	}
}
