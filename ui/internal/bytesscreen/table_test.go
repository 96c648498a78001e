package bytesscreen

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

func TestEveryByteIsInExactlyOneRow(t *testing.T) {
	random, hexColumn := rand.New(rand.NewPCG(3, 14)), regexp.MustCompile(`^ +\d+ +((?:[0-9a-f]{2} )+)`)
	for _, file := range fixture.Glob(t, "testdata/cards/wire/*.binpb", "decode/load/examples/*.binpb") {
		whole := fixture.Read(t, file)
		for round := range 60 {
			data := slices.Clone(whole[:len(whole)-random.IntN(len(whole))*(round%2)])
			for range round % 3 {
				data[random.IntN(len(data))] = byte(random.Uint32())
			}
			card, err := decode.Card(data, decode.Binary)
			if err != nil {
				continue // it looks like a compressed frame
			}
			readings, err := analysis.New(&load.Result{Card: card}, schema.DefaultPair()).Wire(0)
			if err != nil {
				t.Fatal(err)
			}
			var printed []byte
			for line := range Table(readings, false, 120) {
				if match := hexColumn.FindStringSubmatch(line.String()); match != nil {
					printed, _ = hex.AppendDecode(printed, []byte(strings.ReplaceAll(match[1], " ", "")))
				}
			}
			if !bytes.Equal(printed, data) {
				t.Fatalf("the rows hold\n%x\nof\n%x", printed, data)
			}
		}
	}
}
