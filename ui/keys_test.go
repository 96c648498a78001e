package ui

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// meanings is the table of the keys that more than one screen binds in its own words.
// Wherever such a key is bound, its help must match the pattern here.
var meanings = map[string]string{
	"/":     `find|filter`,
	"A":     `all the safe fixes`,
	"L":     `lesson`,
	"R":     `recipe|SDK`,
	"[":     `previous|back`,
	"]":     `next`,
	"a":     `apply|answer`, // the tour takes a to d while a question is open
	"c":     `^fold all`,
	"e":     `^unfold all`,
	"enter": ``, // it opens the row, whatever the row is
	"esc":   `back|leave`,
	"h":     `^fold|previous|back`,
	"l":     `^unfold|every place|next`,
	"left":  `^fold|previous|back`,
	"o":     `^open`,
	"p":     `probe|server speaks`, // both tell what the server speaks: Deployment asks the server, Convert the user
	"right": `^unfold|every place|next`,
	"s":     `^save|^write`,
	"w":     `JSON|definition|swap`, // it flips the screen's one switch
	"x":     `^explain`,
	"y":     `^copy`,
}

// everyScreen calls a function on each screen of the explorer, in a terminal of 100 by 30.
func everyScreen(t *testing.T, visit func(name string, d *driver)) {
	t.Helper()
	open := func(options Options) *driver { return driveAt(t, options, 100, 30) }
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "signed")})
	compared := open(Options{Sources: []string{"example:tide", agent.URL}})
	for _, tab := range tabs {
		visit(string(tab.title), compared.keys(tab.key))
	}
	messy := open(Options{Sources: []string{"example:messy"}})
	visit("Clients with a fix", messy.keys("0"))
	visit("Findings with a fix", messy.keys("4"))
	tide := open(Options{Sources: []string{"example:tide"}})
	visit("a step", tide.keys("3 ]"))
	visit("a recipe", tide.keys("R enter"))
	visit("the start screen", open(Options{}))
	visit("a lesson", open(Options{Lesson: 1}))
	visit("a question", open(Options{Lesson: 2}))
	enterFleet(t)
	fleet := open(Options{Sources: []string{"agents"}})
	visit("the list", fleet)
	visit("the grouped list", fleet.keys("b j enter"))
}

func TestAKeyMeansTheSameOnEveryScreen(t *testing.T) {
	uses := map[string]map[string]string{} // for each key, its help texts and a screen that has each
	everyScreen(t, func(name string, d *driver) {
		for _, action := range d.actions() {
			for _, key := range action.Keys {
				if uses[key] == nil {
					uses[key] = map[string]string{}
				}
				if action.Help != "" {
					uses[key][action.Help] = name
				}
			}
		}
	})
	for key, helps := range uses {
		meaning, listed := meanings[key]
		if !listed && len(helps) > 1 {
			t.Errorf("%s has several meanings: %q", key, helps)
		}
		for help, name := range helps {
			if !regexp.MustCompile(meaning).MatchString(help) {
				t.Errorf("on %s, %s is %q, but elsewhere it means %q", name, key, help, meaning)
			}
		}
	}
}

func TestHelpFitsOneScreen(t *testing.T) {
	everyScreen(t, func(name string, d *driver) {
		actions := reachable(d.actions())
		page := d.keys("?").sees("Help").View()
		if d.keys("G").View() != page || strings.Contains(page, "…") {
			t.Errorf("the help of %s does not fit:\n%s", name, page)
		}
		for _, action := range actions {
			if words := strings.Fields(action.Help); len(words) > 0 {
				d.sees(words[0], words[len(words)-1])
			}
		}
		d.keys("esc")
	})
}

func TestANewScreenIsOneEntryInTheList(t *testing.T) {
	known := tabs
	t.Cleanup(func() { tabs = known })
	tabs = append(slices.Clone(tabs), &tab{
		key:   "9",
		title: "Again",
		open:  func(Options) screen.CardScreen { return findings.New(clients.Effect) },
	})
	d := explore(t, "example:messy").resize(120, 40).sees("9 Again")
	d.keys("9").sees("[9 Again]").keys("?").sees("On Again", "0 to 9")
	d.keys("esc 0 shift+tab").sees("[9 Again]")
	d.keys("1").clicks("9 Again").sees("[9 Again]")
}
