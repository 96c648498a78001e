package bytesscreen

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

func twoSkills(t *testing.T) screen.Subject {
	card := fixture.Parse(t, `{"name": "n", "url": "https://a.example", "skills": [{"id": "a"}, {"id": "b"}]}`)
	return screen.Subject{Card: analysis.New(&load.Result{Card: card}, schema.DefaultPair())}
}

func TestShowGoesToAPathOrItsNearestAncestor(t *testing.T) {
	subject := twoSkills(t)
	for path, want := range map[string]string{
		"/url":           "/url",
		"/skills":        "/skills/0",
		"/skills/1/id":   "/skills/1/id",
		"/skills/1/tags": "/skills/1",
	} {
		s := new(Screen)
		s.Show(subject, screen.Target{Path: path})(t.Context())()
		if got := s.Focus().Path; got != want {
			t.Errorf("going to %s ends on %s, want %s", path, got, want)
		}
	}
}

func TestShowFollowsAnotherScreenOnlyWhenItsCursorHasMoved(t *testing.T) {
	subject := twoSkills(t)
	s := new(Screen)
	comeFrom := func(path string) {
		from := screen.Focus{Path: path, Byte: func() (int, bool) { return 0, true }}
		s.Show(subject, screen.Target{From: from})(t.Context())()
	}
	comeFrom("/name")
	s.cursor.To(2)
	comeFrom("/name")
	if s.cursor.At != 2 {
		t.Errorf("coming back from the same row moves the cursor to row %d", s.cursor.At)
	}
	comeFrom("/url")
	if s.cursor.At != 0 {
		t.Errorf("coming from another row leaves the cursor on row %d", s.cursor.At)
	}
}
