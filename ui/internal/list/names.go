package list

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

const separator = string(filepath.Separator)

// sharedPrefix returns what the names of all the cards under the given sources start with, up to a separator.
func sharedPrefix(given []string) string {
	var shared string
	for i, address := range given {
		name := load.Name(address)
		switch {
		case fleet.IsFolder(address):
			name = strings.TrimSuffix(filepath.Clean(address), separator) + separator
		case len(given) == 1:
			return name
		case load.Host(address) != "":
			return ""
		}
		if i == 0 {
			shared = name
		}
		for !strings.HasPrefix(name, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return shared[:strings.LastIndexAny(shared, "/"+separator)+1]
}

// labelFor leaves out of a name the shared prefix, and the parts that nearly every card's URL has.
func labelFor(name, prefix string) string {
	label := cmp.Or(strings.TrimPrefix(name, prefix), name)
	if _, address, isURL := strings.Cut(label, "://"); isURL {
		return strings.Replace(address, model.WellKnown, "", 1)
	}
	return label
}

// usualEnding is the end of a path that many cards share, so that only the folder tells them apart.
var usualEnding = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([/\\])(\.well-known[/\\])?agent(-card)?\.json$`)
})

// shorten makes a safe name fit. It leaves out a usual ending, and then the middle, since names differ at either end.
func shorten(name string, width int) text.Line {
	if line := text.Plain(name); line.Width() <= width {
		return line
	}
	name = usualEnding().ReplaceAllString(name, "${1}…")
	if line := text.Plain(name); line.Width() <= width {
		return line
	}
	runes := []rune(name)
	end := text.Plain(string(runes[max(0, len(runes)-max(0, width)*2/5):]))
	return text.Join(text.Plain(name).Clip(width-end.Width()), end).Clip(width)
}

var number = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d+`)
})

// naturalKey returns a text by which "card-9" sorts before "Card-10".
func naturalKey(name string) string {
	const digits = 8
	return number().ReplaceAllStringFunc(strings.ToLower(name), func(n string) string {
		return strings.Repeat("0", max(0, digits-len(n))) + n
	})
}
