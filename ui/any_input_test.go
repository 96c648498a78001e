package ui

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/fork"
)

// sound checks what holds for every frame. The driver's theme adds no escapes, so any on the screen came from a card.
func (d *driver) sound(after string) {
	d.t.Helper()
	frame := d.View()
	lines := strings.Split(frame, "\n")
	if len(lines) != d.size.Height {
		d.t.Fatalf("after %s: %d lines at %v:\n%s", after, len(lines), d.size, frame)
	}
	for _, line := range lines {
		raw := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if ansi.StringWidth(line) > d.size.Width || strings.ContainsFunc(line, raw) || !utf8.ValidString(line) {
			d.t.Fatalf("after %s: at %v this line is too wide or not plain text: %q", after, d.size, line)
		}
	}
}

// Saving, editing and opening are left to their own tests, since random paths are not ours to touch.
var harmlessKeys = strings.Fields(`1 2 3 4 5 6 7 tab shift+tab j j j k k g G ctrl+d ctrl+u pgup pgdown h l enter enter
	] ] [ left right / n N f F u x y r ? esc esc space backspace a b`)

// harmlessMenu is the start of each entry of the menu that needs no file, server or other program.
var harmlessMenu = []string{"Read the", "Show only", "Unfold", "Fold", "Show the", "Encode", "Choose", "Swap"}

func TestRandomKeysAndSizes(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide"), "1.0": fixture.Example(t, "tide-dual")})
	hostile, tide := cardFile(t, fixture.Hostile), fixture.Read(t, "decode/load/examples/tide-grpc.binpb")
	binary := load.Options{Encoding: decode.Binary}
	for name, options := range map[string]Options{
		"start":     {},
		"tour":      {Lesson: 1},
		"hostile":   {Sources: []string{"example:messy", hostile}},
		"messy":     {Sources: []string{hostile, "example:messy"}},
		"fetched":   {Sources: []string{agent.URL}},
		"empty":     {Sources: []string{cardFile(t, "{}")}},
		"truncated": {Sources: []string{cardFile(t, string(tide[:150]))}, Load: binary},
		"noise":     {Sources: []string{cardFile(t, "\xff\xff\x1b[2J")}, Load: binary},
		"fork":      {Sources: []string{"example:tide-dual"}, Pair: schema.Pair{schema.Lookup("v0.2.6"), fork.Definition(t, fork.Harbour)}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random, d := rand.New(rand.NewPCG(2026, uint64(len(name)))), drive(t, options)
			for step := range 400 {
				key := harmlessKeys[random.IntN(len(harmlessKeys))]
				switch random.IntN(20) {
				case 0:
					d.resize(random.IntN(301), random.IntN(101))
				case 1:
					d.resize(random.IntN(12), random.IntN(12))
				case 2:
					if d.prompt == nil {
						d.keys(":").answers(harmlessMenu[random.IntN(len(harmlessMenu))])
					}
				}
				if d.atStart() && d.prompt == nil { // There the letters would be taken for a source.
					key = "enter"
				}
				d.keys(key).sound(fmt.Sprintf("key %d, %s", step, key))
			}
		})
	}
}

func throughEveryScreen(t *testing.T, files []string) {
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			d := explore(t, "example:tide", file)
			if len(d.places) == 1 {
				d.sees("could not be loaded").sound("a failed load")
				return
			}
			first := explore(t, file).sees("│ ≠ 3 │", "│ ≠13 │", "│ ≠14 │")
			if !strings.Contains(first.says(" SDK").View(), "press") {
				t.Errorf("the first screen has no next step:\n%s", first.View())
			}
			const keys = "G x esc 1 : unfold enter G : read enter ] x esc 2 ] G 3 ] G 4 j enter 4 G x esc 5 G 6 G : source enter ]"
			for key := range strings.FieldsSeq(keys) {
				d.keys(key).sound(key)
			}
		})
	}
}

func TestEveryOwnCardOnEveryScreen(t *testing.T) { throughEveryScreen(t, fixture.Own(t)) }
