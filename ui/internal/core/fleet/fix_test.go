package fleet_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

func entriesIn(t testing.TB, content string) []load.Entry {
	t.Helper()
	return load.Cards(t.Context(), load.Stdin, load.Options{Stdin: strings.NewReader(content)})
}

func escapedAsASCII(card string) string {
	quoted, _ := json.Marshal(card) // any string can be marshalled
	return strings.NewReplacer("/", `\/`, "é", `\u00e9`, "🌊", `\ud83c\udf0a`).Replace(string(quoted))
}

func nested(card string) string {
	return "{\n  \"card\": " + strings.ReplaceAll(card, "\n", "\n  ") + ",\n  \"n\": 1.50\n}\n"
}

// Fixing a card in a container must give the container of the card as it is fixed on its own.
func TestFixingCommutesWithWrapping(t *testing.T) {
	wrappers := map[string]func(string) string{
		"object": nested,
		"list":   func(card string) string { return "[" + card + ",\n" + card + "]" },
		"string": func(card string) string { return `{"agentCard": ` + escapedAsASCII(card) + `, "x": "\u0041"}` },
		"BOM":    func(card string) string { return "\ufeff" + nested(card) },
		"CRLF":   func(card string) string { return strings.ReplaceAll(nested(card), "\n", "\r\n") },
		"UTF-16": func(card string) string {
			encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(nested(card))
			return encoded
		},
	}
	options := fix.Options{Unsafe: true}
	for _, example := range []string{"messy", "looks-open"} {
		card := strings.Replace(strings.TrimSpace(fixture.Example(t, example)), `"name": "`, `"name": "é🌊<`, 1)
		alone, err := fix.Card(t.Context(), fixture.Parse(t, card), options)
		if err != nil || len(alone.Fixed) == 0 {
			t.Fatalf("%s has no fix: %v", example, err)
		}
		for name, wrap := range wrappers {
			entries := entriesIn(t, wrap(card))
			file := fleet.EditFile(t.Context(), entries, fleet.Fixing(options))
			want := wrap(alone.Card.Text.Content)
			if name == "string" { // new text does not take up escapes that JSON does not need
				want = strings.ReplaceAll(want, `\/`, "/")
				file.New = bytes.ReplaceAll(file.New, []byte(`\/`), []byte("/"))
			}
			if err != nil || string(file.Old) != wrap(card) || string(file.New) != want {
				t.Errorf("%s in %s: %v\n%s", example, name, err, file.After)
			}
		}
	}
}

func TestEveryLineOfJSONLinesIsFixedAndABrokenOneStays(t *testing.T) {
	card := fixture.Parse(t, fixture.Example(t, "looks-open")).Doc.JSON()
	const broken = `{"name": "cut short", "url": }`
	file := fleet.EditFile(t.Context(), entriesIn(t, card+"\n"+broken+"\n"+card+"\n"), fleet.Fixing(fix.Options{}))
	lines := strings.Split(file.After, "\n")
	if len(lines) != 4 || lines[0] == card || lines[1] != broken || lines[2] != lines[0] || file.Cards[1].Err == nil {
		t.Errorf("got:\n%s", file.After)
	}
}

func TestACardInAPartOfAStringIsStranded(t *testing.T) {
	content := `{"reply": ` + escapedAsASCII("["+fixture.Example(t, "looks-open")+"]") + `}`
	file := fleet.EditFile(t.Context(), entriesIn(t, content), fleet.Fixing(fix.Options{}))
	if file.New != nil || !file.Cards[0].Stranded {
		t.Errorf("got %+v", file)
	}
}

func BenchmarkFixFile(b *testing.B) {
	card := fixture.Example(b, "looks-open")
	for _, count := range []int{100, 1000} {
		entries := entriesIn(b, "["+strings.Repeat(card+",", count-1)+card+"]")
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if file := fleet.EditFile(b.Context(), entries, fleet.Fixing(fix.Options{})); file.New == nil {
					b.Fatal("nothing was fixed")
				}
			}
		})
	}
}
