package deployment

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A shortener shortens the addresses of one column, and keeps the parts that tell them apart.
type shortener struct {
	origin string         // the card's, which an address can leave out
	uses   map[string]int // how many of the addresses have each part
}

// newShortener counts how many of the addresses share each part.
func newShortener(origin string, addresses []string) shortener {
	s := shortener{origin: origin, uses: map[string]int{}}
	for _, address := range distinct(addresses) {
		for _, part := range distinct(s.parts(address)) {
			s.uses[part]++
		}
	}
	return s
}

func distinct(all []string) []string { return slices.Compact(slices.Sorted(slices.Values(all))) }

// originOf returns the scheme, host and port at which the card was found.
func originOf(trail *model.Trail) string {
	found, err := url.Parse(trail.Found.URL)
	if err != nil {
		return ""
	}
	return found.Scheme + "://" + found.Host
}

// parts cuts an address into its scheme, the labels of its host and the segments of its path.
// An address at the card's origin has only its path.
func (s shortener) parts(address string) []string {
	const longest = 300
	address = phrase.Shorten(text.Safe(address), longest) // a secret is recognised only in a whole URL
	if path, found := strings.CutPrefix(address, s.origin); found && (path == "" || path[0] == '/') {
		return strings.SplitAfter(cmp.Or(path, "/"), "/")
	}
	var parts []string
	if scheme, rest, found := strings.Cut(address, "://"); found {
		parts = append(parts, scheme+"://")
		address = rest
	}
	segments := strings.SplitAfter(address, "/")
	return slices.Concat(parts, strings.SplitAfter(segments[0], "."), segments[1:])
}

// short fits an address into a width. The parts that most addresses share give way first, from the left.
func (s shortener) short(address string, width int) text.Line {
	parts := s.parts(address)
	var order []int // the indexes of the parts, in the order in which they give way
	for i, part := range parts {
		if len(part) > 1 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(s.uses[parts[j]], s.uses[parts[i]]) })
	for len(order) > 1 && joinParts(parts).Width() > width {
		parts[order[0]] = ellipsis
		order = order[1:]
	}
	return clipMiddle(joinParts(parts), width)
}

const ellipsis = "…"

// joinParts puts an address together again, with one ellipsis for each run of parts that were left out.
func joinParts(parts []string) text.Line {
	bothLeftOut := func(a, b string) bool { return a == ellipsis && b == ellipsis }
	return text.Plain(strings.Join(slices.CompactFunc(slices.Clone(parts), bothLeftOut), ""))
}

// clipMiddle keeps both ends of a line that is too wide.
func clipMiddle(line text.Line, width int) text.Line {
	if line.Width() <= width {
		return line
	}
	runes := []rune(line.String())
	end := text.Plain(string(runes[max(0, len(runes)-max(0, width)/2):]))
	return text.Join(line.Clip(width-end.Width()), end).Clip(width)
}
