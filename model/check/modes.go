package check

import (
	"mime"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// likelyMediaTypes gives the media type that people usually mean by a word.
var likelyMediaTypes = map[string]string{
	"text":     "text/plain",
	"string":   "text/plain",
	"markdown": "text/markdown",
	"html":     "text/html",
	"csv":      "text/csv",
	"json":     "application/json",
	"data":     "application/json",
	"xml":      "application/xml",
	"pdf":      "application/pdf",
	"file":     "application/octet-stream",
	"png":      "image/png",
	"jpeg":     "image/jpeg",
	"image":    "image/*",
	"audio":    "audio/*",
	"video":    "video/*",
}

// mediaType finds the input and output modes, of the card and of its skills, that are not media types.
func mediaType(c *inspection) (faults []Finding) {
	valid := map[string]bool{} // Skills repeat a few modes, so each text is parsed once.
	for _, object := range cardAndSkills(c.doc) {
		for _, key := range []string{"defaultInputModes", "defaultOutputModes", "inputModes", "outputModes"} {
			for _, mode := range object.Get(key).Items() {
				if _, judged := valid[mode.Text]; !judged {
					valid[mode.Text] = isMediaType(mode.Text)
				}
				if mode.Kind == model.String && !valid[mode.Text] {
					faults = append(faults, faultOfMode(mode))
				}
			}
		}
	}
	return faults
}

func isMediaType(mode string) bool {
	base, _, err := mime.ParseMediaType(mode)
	return err == nil && strings.Contains(base, "/")
}

// faultOfMode puts the modes whose meaning can be guessed in one finding, and the others in a second.
func faultOfMode(mode *model.Value) Finding {
	f := Finding{
		at:    mode,
		Fix:   `write type/subtype: "text/plain" for text, "application/json" for JSON`,
		group: "unknown",
		item:  phrase.Quote(mode.Text),
		groupMessage: func(modes []string) string {
			return "input and output modes must be media types, so a client may not recognise " +
				phrase.Enumerate(modes)
		},
	}
	meant := likelyMediaTypes[phrase.Fold(mode.Text)]
	if meant == "" {
		return f
	}
	// If the list has the media type already, the word is removed instead.
	const mostToCompare = 64
	siblings := mode.Origin.Parent.Members
	siblings = siblings[:min(len(siblings), mostToCompare)]
	change := replaceText(mode, meant)
	if slices.ContainsFunc(siblings, func(m model.Member) bool { return m.Value.Text == meant }) {
		change = edit.Delete(mode)
	}
	f.group = "guessed"
	f.Repair = likely("a caller may match on the old word", change)
	return f
}
