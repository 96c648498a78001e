package capture

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
)

// dumpLine matches an offset and the groups of hex digits after it. The last of those may be the line's bytes as text.
var dumpLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|\s)(?:0x)?([\da-f]{4,8})(?::?\s{1,3}((?:(?:[\da-f]{2}){1,4}(?: {1,2}|$))+)|$)`)
})

// undump reads the dumps of xxd, hexdump, od, Wireshark and curl --trace. Each that starts at offset 0 is a part.
func undump(data []byte) (parts []Part) {
	if !bytes.Contains(data, []byte("0000")) {
		return nil
	}
	var d *dump
	size := 0
	end := func() {
		if d != nil && d.lines > 1 {
			parts = append(parts, one(d.bytes, false)...)
			size += len(d.bytes)
		}
	}
	plain := strings.NewReplacer("\r", "\n", "\u00a0", " ") // A terminal's line ends, and a web page's spaces.
	for line := range strings.Lines(plain.Replace(string(data))) {
		const longestLine = 300
		match := dumpLine().FindStringSubmatch(strings.TrimRight(line[:min(len(line), longestLine)], "\n"))
		switch {
		case size > model.MaxInput: // A line "*" can stand for any number of bytes.
			return parts
		case match == nil:
			if d != nil && strings.TrimSpace(line) == "*" {
				d.repeats = true
			}
		case strings.Trim(match[1], "0") == "" && match[2] != "":
			end()
			d = &dump{base: 16}
			fallthrough
		case d != nil:
			d.add(match[1], strings.Fields(match[2]))
		}
	}
	end()
	return parts
}

// A dump gathers the lines of one hex dump.
type dump struct {
	bytes   []byte
	lines   int
	base    int  // of the offsets
	width   int  // the bytes in a full line, once the second line has shown that
	repeats bool // a line "*" has said that the last line goes on until the next offset
}

// add takes in one line, unless its offset shows that it belongs to something else.
func (d *dump) add(offsetDigits string, groups []string) {
	const unixOffset = len("0000000") // Only hexdump without -C, and od, have seven digits.
	const octalWord = len("177777")   // That is what od prints by default.
	if d.lines == 1 && offsetDigits == "0000020" && len(d.bytes) == 16 {
		d.base = 8
	}
	parsed, err := strconv.ParseInt(offsetDigits, d.base, 32)
	offset := int(parsed)
	if err != nil || offset > model.MaxInput {
		return
	}
	if d.lines == 1 {
		d.width = min(offset, len(d.bytes))
	}
	for d.repeats && d.width > 0 && len(d.bytes) < offset {
		d.bytes = append(d.bytes, d.bytes[len(d.bytes)-d.width:]...)
	}
	if offset > len(d.bytes) || offset < len(d.bytes)-d.width {
		return
	}
	var line []byte
	for _, group := range groups {
		decoded, _ := hex.DecodeString(group) // The pattern has matched only pairs of digits.
		if word, err := strconv.ParseUint(group, 8, 16); err == nil && len(group) == octalWord {
			decoded = binary.BigEndian.AppendUint16(nil, uint16(word))
		}
		if len(offsetDigits) == unixOffset { // Those tools print words, with the low byte last.
			slices.Reverse(decoded)
		}
		line = append(line, decoded...)
	}
	if d.width > 0 {
		line = line[:min(len(line), d.width)]
	}
	d.bytes = append(d.bytes[:offset], line...)
	d.lines++
	d.repeats = false
}
