package recipe

import (
	"embed"
	"strconv"
	"strings"
	"text/template"
)

// code holds one template for each recipe, which is given a Variant.
//
//go:embed code
var code embed.FS

// A Variant chooses a form of a snippet. The zero value serves both generations, with an extended card.
type Variant struct {
	NoExtendedCard bool // NoExtendedCard leaves out the extended card.
	Retired        bool // Retired leaves out everything that serves 0.3.
}

// Snippet returns the server's code, which ends in a newline. Go's is indented with tabs.
func (r Recipe) Snippet(variant Variant) string {
	var snippet strings.Builder
	parsed := template.Must(template.ParseFS(code, "code/"+r.Name+".tmpl"))
	if err := parsed.Execute(&snippet, variant); err != nil {
		panic(err) // The templates are part of the program, and a test executes each in every variant.
	}
	return snippet.String()
}

// Line returns a line of the full snippet without its indentation, and its number. The place is a name such as
// "compat", or a number. The number that it returns is 0 if the snippet has no such place.
func (r Recipe) Line(place string) (number int, line string) {
	part, isNamed := r.places[strings.ToLower(place)]
	wanted, _ := strconv.Atoi(place) // Anything but a number gives 0, which no line has.
	for line := range strings.Lines(r.Snippet(Variant{})) {
		number++
		if number == wanted || isNamed && strings.Contains(line, part) {
			return number, strings.TrimSpace(line)
		}
	}
	return 0, ""
}
