package decode_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture/random"

	"pgregory.net/rapid"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// captured returns the one card in a capture.
func captured(t rapid.TB, data []byte) *model.Card {
	t.Helper()
	found, err := decode.Search(data, "")
	if err != nil || len(found) != 1 || found[0].Err != nil {
		t.Fatalf("got %d cards and the error %v from\n%q", len(found), err, data)
	}
	return found[0].Card
}

func TestEachCaptureOpensAndSaysWhatWasTakenOff(t *testing.T) {
	want := fixture.Card(t, "testdata/faults/kettle-0.3.binpb").Doc
	for file, layers := range map[string]string{
		"b64.har":       "a HAR file, base64, a gRPC frame",
		"b64.txt":       "base64",
		"colon.hex":     "hex, a gRPC frame",
		"curl-i.txt":    "HTTP headers",
		"curl-v.txt":    "curl's log",
		"framed.bin":    "a gRPC frame",
		"goslice.txt":   "a list of bytes",
		"grpcurl-v.txt": "grpcurl's log",
		"gz.hex":        "hex, a gRPC frame, gzip",
		"h2stream.hex":  "hex, HTTP/2 frames, a gRPC frame",
		"hexdumpC.txt":  "a hex dump, a gRPC frame",
		"log.txt":       "the text around it, base64",
		"nodebuf.txt":   "a Node buffer",
		"pyrepr.txt":    "a string literal",
		"stream.hex":    "hex, a gRPC frame",
		"text.har":      "a HAR file",
		"xxd.txt":       "a hex dump, a gRPC frame",
		"xxdp.txt":      "hex, a gRPC frame",
	} {
		card := captured(t, fixture.Read(t, "testdata/captures/"+file))
		if got := strings.Join(card.Capture, ", "); got != layers || !card.Doc.Equal(want) || card.Cut {
			t.Errorf("%s: took off %q, want %q, and got %s", file, got, layers, card.Doc.JSON())
		}
		if card.Alone() || card.Editable() {
			t.Errorf("%s could be written to", file)
		}
	}
}

// A wrapping is one way in which a tool prints or sends bytes. Only some of them suit any bytes.
type wrapping struct {
	name     string
	wrap     func([]byte) []byte
	isText   bool // what it gives is one line of text
	onlyText bool // it takes only such a line
}

func printed(format string) func([]byte) []byte {
	return func(data []byte) []byte { return fmt.Appendf(nil, format, data) }
}

func encoded(encoding *base64.Encoding) func([]byte) []byte {
	return func(data []byte) []byte { return encoding.AppendEncode(nil, data) }
}

// dumped prints 16 bytes on each line, in groups, with the same bytes as text after them.
func dumped(offset string, group int) func([]byte) []byte {
	return func(data []byte) (dump []byte) {
		for at := 0; at < len(data); at += 16 {
			line := data[at:min(at+16, len(data))]
			var digits string
			for word := range slices.Chunk(line, group) {
				digits += fmt.Sprintf("%x ", word)
			}
			visible := regexp.MustCompile(`[^ -~]`).ReplaceAll(line, []byte("."))
			dump = fmt.Appendf(dump, offset+"%-*s %s\n", at, 16*2+16/group, digits, visible)
		}
		return dump
	}
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(data) // A buffer takes everything.
	_ = writer.Close()
	return packed.Bytes()
}

// inHTTP2 sends the data in two frames, after a frame of settings.
func inHTTP2(data []byte) []byte {
	frames := []byte("\x00\x00\x00\x04\x00\x00\x00\x00\x00")
	for half := range slices.Chunk(data, len(data)/2+1) {
		frames = binary.BigEndian.AppendUint32(frames, uint32(len(half))<<8)
		frames = append(append(frames, 0, 0, 0, 0, 1), half...)
	}
	return frames
}

var wrappings = []wrapping{
	{name: "hex", wrap: printed("%x"), isText: true},
	{name: "spaced hex", wrap: printed("% X"), isText: true},
	{name: "base64", wrap: encoded(base64.StdEncoding), isText: true},
	{name: "base64 for URLs", wrap: encoded(base64.RawURLEncoding), isText: true},
	{name: "Go's %v", wrap: printed("%v"), isText: true},
	{name: "Go's %#v", wrap: printed("%#v"), isText: true},
	{name: "Go's %q", wrap: printed("%q"), isText: true},
	{name: "Python", wrap: printed("b%+q"), isText: true},
	{name: "Node", wrap: printed("<Buffer % x>"), isText: true},
	{name: "hexdump -C", wrap: func(data []byte) []byte { return []byte(hex.Dump(data)) }},
	{name: "xxd", wrap: dumped("%08x: ", 2)},
	{name: "Wireshark", wrap: dumped("%04x   ", 1)},
	{name: "gzip", wrap: gzipped},
	{name: "gRPC", wrap: func(data []byte) []byte { return framed(len(data), data) }},
	{name: "HTTP/2", wrap: inHTTP2},
	{name: "curl -i", wrap: printed("HTTP/1.1 302 Found\r\nLocation: /a\r\n\r\nHTTP/2 200\r\nSet-Cookie: a=b\r\n\r\n%s")},
	{name: "chunks", wrap: func(data []byte) []byte { return fmt.Appendf(nil, "%x\r\n%s\r\n0\r\n\r\n", len(data), data) }},
	{name: "a log", wrap: printed("[2026-01-01 10:00:00] WARN cannot read body=%s peer=10.0.0.1\n"), onlyText: true},
}

func TestACardComesOutOfAnyNesting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		card, err := decode.Card(random.New(rapid.Uint64().Draw(t, "card")).Bytes, decode.JSON)
		if err != nil || !card.Evidence().IsCertain() {
			t.Skip("the mutations have left no card")
		}
		data := []byte(card.Doc.JSON())
		isText := true
		if wire, err := agentcard.Protobuf(card.Doc, schema.Gen03); err == nil && chance(t, 50) {
			data = wire.Bytes
			isText = false
			if card, err = decode.Card(data, ""); err != nil || !card.Evidence().IsCertain() {
				t.Skip("protobuf holds too little of it")
			}
		}
		for range rapid.IntRange(1, 4).Draw(t, "depth") {
			w := wrappings[rapid.IntRange(0, len(wrappings)-1).Draw(t, "wrapping")]
			if isText || !w.onlyText {
				t.Log(w.name)
				data = w.wrap(data)
				isText = w.isText
			}
		}
		if got := captured(t, data); !got.Doc.Equal(card.Doc) || got.Cut {
			t.Fatalf("after %q, got %s (cut: %t), want %s", got.Capture, got.Doc.JSON(), got.Cut, card.Doc.JSON())
		}
	})
}

func TestUnixDumpsHaveTheLowByteLast(t *testing.T) {
	data := fixture.Read(t, "testdata/faults/kettle-0.3.binpb")
	for _, format := range [][2]string{{"%07x", " %04x"}, {"%07o", " %04x"}, {"%07o", " %06o"}} {
		offset := format[0]
		var dump string
		for at := 0; at < len(data); at += 2 {
			if at%16 == 0 {
				dump += fmt.Sprintf("\n"+offset, at)
			}
			dump += fmt.Sprintf(format[1], binary.LittleEndian.Uint16(append(slices.Clone(data[at:]), 0)))
		}
		dump += fmt.Sprintf("\n"+offset+"\n", len(data))
		if got := captured(t, []byte(dump)).Wire.Bytes; !bytes.Equal(got, data) {
			t.Errorf("got %q from %s", got, dump)
		}
	}
}

func TestACutCaptureKeepsWhatWasReadAndIsNoWholeCard(t *testing.T) {
	kettle := fixture.Read(t, "testdata/faults/kettle-0.3.binpb")
	startOfJSON, _, _ := strings.Cut(string(fixture.Read(t, "testdata/captures/curl-i.txt")), "Boils.")
	for capture, where := range map[string]string{
		string(fixture.Read(t, "testdata/captures/trunc.hex")):                     `at byte 100, after "defaultInputModes"`,
		fmt.Sprintf("<Buffer % x ... 80 more bytes>", kettle[:65]):                 `at byte 65, after "url"`,
		fmt.Sprintf("%x", kettle)[:161]:                                            `at byte 80, after "capabilities"`,
		fmt.Sprintf("<Buffer % x ... 95 more bytes>", kettle[:20]):                 `at byte 20, after "name"`,
		fmt.Sprintf("<Buffer % x ... 95 more bytes>", `{"name": "Kettle", "descr`): `after "name"`,
		string(kettle[:90]): `at byte 90, after "defaultInputModes"`,
		startOfJSON:         `after "skills"`,
	} {
		card := captured(t, []byte(capture))
		if failure := card.WhyNotACard(); failure == nil || failure.Message != "the capture is cut "+where {
			t.Errorf("%q gives %v, want a cut %s", capture, failure, where)
		}
		if card.Doc.Get("name").Str() != "Kettle" {
			t.Errorf("%q shows %s", capture, card.Doc.JSON())
		}
	}
}

func TestWhatIsNoCaptureOfACardIsRefusedByName(t *testing.T) {
	card := fixture.Card(t, "testdata/faults/kettle-0.3.binpb").Doc.JSON()
	for input, want := range map[string]string{
		string(fixture.Read(t, "testdata/captures/decode_raw.txt")):    "protoc --decode_raw",
		string(fixture.Read(t, "testdata/captures/pydict.txt")):        "a Python dict",
		"HTTP/2 401\nvary: *\n\n{\"error\": \"no\"}":                   "has the status 401",
		"HTTP/2 200\n\n" + card[:len(card)-1] + ",}":                   "inside HTTP headers, a trailing comma",
		"* Trying…\n> GET / HTTP/1.1\n< HTTP/1.1 404 Not Found\n<\nno": "has the status 404",
		"INFO " + strings.Repeat(`{"a": 1} `, 20_001):                  "more than the limit of 20000 encoded values",
		"// the card\n" + card:                                         "a comment",
		"const card = " + card + ";":                                   "source code",
		string(gzipped(make([]byte, model.MaxInput+1))):                "unpacked, the input is larger than the limit",
	} {
		found, err := decode.Search([]byte(input), "")
		if len(found) == 1 {
			err = found[0].Err
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", input, err, want)
		}
	}
}

func TestEachCardOfALogHasAPointer(t *testing.T) {
	card := fixture.Card(t, "testdata/faults/kettle-0.3.binpb").Doc.JSON()
	broken := strings.Replace(card, `,"url"`, `,,"url"`, 1)
	log := "INFO " + card + "\nINFO " + broken + "\nINFO " + card + "\n" + string(fixture.Read(t, "testdata/captures/log.txt"))
	for prefix, input := range map[string]string{
		"":      log,
		"/data": `{"data": "` + base64.StdEncoding.EncodeToString([]byte(log)) + `"}`,
	} {
		found, err := decode.Search([]byte(input), "")
		if err != nil || len(found) != 4 || found[3].Pointer != prefix+"/3" || found[1].Err == nil || found[2].Card == nil {
			t.Errorf("got %+v, and the error %v", found, err)
		}
	}
}

func TestARecordOfTrafficInJSONIsACapture(t *testing.T) {
	card := strconv.Quote(fixture.Card(t, "testdata/faults/kettle-0.3.binpb").Doc.JSON())
	for record, want := range map[string]string{
		`{"level": "info", "msg": "got it", "body": ` + card + "}":                 "a log",
		`{"log": {"entries": [{}, {"response": {"text": ` + card + "}}]}}\n{}\n{}": "a HAR file",
		`{"status": "active", "card": ` + card + "}":                               "",
	} {
		if got := captured(t, []byte(record)).Capture; strings.Join(got, "") != want {
			t.Errorf("%.40s is %q, want %q", record, got, want)
		}
	}
}

func TestHashesAreNoCapture(t *testing.T) {
	var lockFile strings.Builder
	for i := range 25_000 {
		fmt.Fprintf(&lockFile, "p%d: {integrity: %x}\n", i, sha256.Sum256(fmt.Append(nil, i)))
	}
	for _, input := range []string{lockFile.String(), "deadbeefdeadbeefdeadbeefd"} {
		_, err := decode.Search([]byte(input), "")
		if failure, ok := errors.AsType[*model.Error](err); !ok || !failure.Unrelated || failure.Blame != model.BlameInput {
			t.Errorf("%.30q gives %#v, which would fail a folder", input, err)
		}
	}
}

func TestAnExcerptHidesTheCredentialsInHeaders(t *testing.T) {
	for _, input := range []string{
		"> Authorization: Bearer plumplum\n",
		`{"log": {"entries": [{"headers": [{"name": "X-Pass", "value": "plumplum"}]}`,
		`{"headers": {"cookie": "a=plumplum", "X-Api-Key": "plumplum"},,}`,
	} {
		_, err := decode.Search([]byte(input), "")
		failure, ok := errors.AsType[*model.Error](err)
		if !ok || len(failure.Excerpt) == 0 || strings.Contains(fmt.Sprint(failure.Excerpt), "plum") {
			t.Errorf("%q gives %#v", input, err)
		}
	}
}

func FuzzCapture(f *testing.F) {
	for _, file := range fixture.Glob(f, "testdata/captures/*", "testdata/faults/secret.yaml") {
		f.Add(fixture.Read(f, file))
	}
	for _, w := range wrappings {
		f.Add(w.wrap(fixture.Read(f, "testdata/faults/kettle-1.0.binpb")))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		found, err := decode.Search(data, "")
		if _, isOurs := errors.AsType[*model.Error](err); err != nil && !isOurs || err == nil && len(found) == 0 {
			t.Fatalf("got no card, and the error %#v", err)
		}
		for _, one := range found {
			if card := one.Card; card != nil && card.Capture != nil && (card.Alone() || card.Editable()) {
				t.Errorf("a card inside %q could be written to", card.Capture)
			}
			if one.Card != nil {
				agentcard.Check(one.Card, nil)
			}
		}
	})
}
