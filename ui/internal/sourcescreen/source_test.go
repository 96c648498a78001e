package sourcescreen

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

func TestEachByteHasTheColourOfItsType(t *testing.T) {
	letters := map[theme.Tone]byte{
		theme.Plain:       ' ',
		theme.Muted:       '.',
		theme.JSONKey:     'k',
		theme.JSONString:  's',
		theme.JSONNumber:  'n',
		theme.JSONLiteral: 'l',
	}
	for _, c := range []struct {
		format     model.Format
		text, want string
	}{
		{model.FormatJSON, `{"a\"": [1.5, "x:", null]}`, `.kkkkk. .nnn. ssss. llll..`},
		{model.FormatProtoText, `a { b: "c" } # d`, `k . k. sss . ...`},
		{model.FormatYAML, `- url: http://a # b`, `. kkk. ssssssss....`},
		{model.FormatYAML, "a: |\n b: 1\nc: 1.0.0", "k. .  ssss k. sssss"},
		{model.FormatYAML, `"a": {b: true}`, `kkk. .k. llll.`},
		{model.FormatYAML, "a:\r\n-\r\n'", "k.  .  s"},
	} {
		var got []byte
		for _, tone := range colour(c.text, c.format) {
			got = append(got, letters[tone])
		}
		if string(got) != c.want {
			t.Errorf("%q is coloured\n%q, want\n%q", c.text, got, c.want)
		}
	}
}

func TestRowsFitAndLoseNothing(t *testing.T) {
	members := []string{
		`"name":"` + strings.Repeat("潮汐🌊 ", 40) + `"`,
		`"url":"https://example.com/` + strings.Repeat("x", 300) + `"`,
		`"description":"a, b: {c} [d]"`,
		`"skills":[{"tags":[]},{ },[[1,2]]]`,
	}
	withoutSpace := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for _, between := range []string{",", ",\n\t", ",\r\n  ", ",\r"} {
		content := "{" + strings.Join(members, between) + "}"
		card, err := decode.Card([]byte(content), decode.JSON)
		if err != nil {
			t.Fatal(err)
		}
		for _, width := range []int{30, 80, 201} {
			l := layOut(t.Context(), newDocument(card, new(check.Report), false), width)
			var shown strings.Builder
			for index := range l.rows {
				if line := l.draw(index, width-1); line.Width() > width-1 {
					t.Errorf("at width %d, a row is too wide: %s", width, line)
				}
				shown.WriteString(l.coloured(index).String())
			}
			if withoutSpace(shown.String()) != withoutSpace(content) {
				t.Errorf("at width %d, the rows hold %s, want %s", width, shown.String(), content)
			}
		}
	}
}

func FuzzColour(f *testing.F) {
	f.Add("- a: 'b\n  \"c\\")
	f.Fuzz(func(t *testing.T, content string) {
		for _, format := range []model.Format{model.FormatJSON, model.FormatYAML} {
			if got := len(colour(content, format)); got != len(content) {
				t.Errorf("%d bytes got %d tones", len(content), got)
			}
		}
	})
}
