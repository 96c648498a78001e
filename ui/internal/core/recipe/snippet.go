package recipe

import (
	"embed"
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

// Line returns the first line of the full snippet that contains part, without its indentation, and its number.
// The number is 0 if no line does.
func (r Recipe) Line(part string) (number int, line string) {
	for index, candidate := range strings.Split(r.Snippet(Variant{}), "\n") {
		if strings.Contains(candidate, part) {
			return index + 1, strings.TrimSpace(candidate)
		}
	}
	return 0, ""
}
