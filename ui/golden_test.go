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
		{"clients", []string{"example:tide"}, 80, 24, "0"},
		{"clients-wide", []string{"example:looks-open"}, 130, 34, "0"},
		{"fields", []string{"example:tide"}, 80, 24, ""},
		{"fields-protobuf", []string{"example:tide"}, 100, 30, "w"},
		{"fields-wide", []string{"example:tide-dual"}, 200, 60, ""},
		{"fields-stacked", []string{"example:tide"}, 60, 24, ""},
		{"fields-messy", []string{"example:messy"}, 100, 36, "e g"},
		{"fields-one-sided", []string{"example:tide-1.0"}, 80, 24, "l j l j j j j"},
		{"fields-moved", []string{"example:tide"}, 80, 24, "/ protocol_version enter"},
		{"fields-spare", []string{"example:tide"}, 120, 40, ""},
		{"source", []string{"example:messy"}, 80, 24, "/ 0.0.0.0 enter T"},
		{"source-protobuf", []string{"example:tide-grpc"}, 80, 24, "T"},
		{"bytes", []string{"example:tide"}, 100, 24, "2"},
		{"bytes-frame", []string{"example:tide-grpc"}, 80, 24, "2 g"},
		{"convert", []string{"example:tide"}, 80, 24, "3 ]"},
		{"convert-wide", []string{"example:tide"}, 140, 30, "3 ] ] ] ]"},
		{"convert-result", []string{"example:legacy"}, 100, 36, "3 ]]]]]]]]]"},
		{"convert-speaks", []string{"example:tide"}, 80, 24, "3 p"},
		{"convert-last", []string{"example:tide"}, 80, 24, "3 O j enter ]]]]]]]]]"},
		{"convert-recipe", []string{"example:tide"}, 80, 24, "3 R j enter"},
		{"findings", []string{"example:looks-open"}, 80, 24, "4"},
		{"findings-messy", []string{"example:messy"}, 80, 24, "4"},
		{"findings-fixed", []string{"example:messy"}, 100, 30, "4 A"},
		{"findings-question", []string{"example:messy"}, 80, 24, "4 j a"},
		{"signatures", []string{"example:signed"}, 80, 24, "6"},
		{"compare", []string{"example:tide-dual", "example:tide-1.0"}, 80, 24, ""},
		{"explain", []string{"example:tide"}, 80, 24, "x"},
		{"help", []string{"example:tide"}, 100, 30, "?"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := driveAt(t, Options{Sources: c.sources}, c.width, c.height)
			fixture.Golden(t, "testdata/screens/"+c.name+".txt", d.keys(c.keys).View()+"\n")
		})
	}
}
