package ui

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestScreensLookAsTheyDid(t *testing.T) {
	for _, c := range []struct {
		name          string
		sources       []string
		width, height int
		keys          string
	}{
		{"start", nil, 80, 24, ""},
		{"fields", []string{"example:tide"}, 80, 24, ""},
		{"fields-1.0", []string{"example:tide-1.0"}, 80, 24, ""},
		{"fields-protobuf", []string{"example:tide-grpc"}, 100, 30, ""},
		{"fields-wide", []string{"example:tide-dual"}, 200, 50, ""},
		{"fields-messy", []string{"example:messy"}, 120, 36, ""},
		{"bytes", []string{"example:tide"}, 100, 24, "2"},
		{"convert", []string{"example:tide"}, 80, 24, "3"},
		{"convert-result", []string{"example:legacy"}, 120, 36, "3 G"},
		{"findings", []string{"example:messy"}, 80, 24, "4"},
		{"findings-question", []string{"example:messy"}, 80, 24, "4 j f"},
		{"clients", []string{"example:tide"}, 80, 24, "5"},
		{"signatures", []string{"example:signed"}, 80, 24, "6"},
		{"compare", []string{"example:tide-dual", "example:tide-1.0"}, 80, 24, ""},
		{"source", []string{"example:messy"}, 80, 24, ": source enter"},
		{"menu", []string{"example:tide"}, 80, 24, ":"},
		{"help", []string{"example:tide"}, 80, 24, "?"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := driveAt(t, Options{Sources: c.sources}, c.width, c.height)
			fixture.Golden(t, "testdata/screens/"+c.name+".txt", d.keys(c.keys).View()+"\n")
		})
	}
}
