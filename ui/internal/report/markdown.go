package report

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// plainWord matches a word that means nothing to Markdown in the middle of a line.
var plainWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^["(]*[\pL\pM\pN.'+✓✗·→…-]*[")]*[,.;:?]?$`)
})

// markdownText makes any text fit for the middle of a line of Markdown, and masks it. Each word that could be
// markup becomes code. Backslashes would not do, since forges still link an escaped address or @name.
func markdownText(untrusted string) string {
	words := strings.Fields(text.Safe(untrusted))
	for i, word := range words {
		if !plainWord().MatchString(word) || strings.Contains(strings.ToLower(word), "www.") {
			bare := strings.TrimRight(word, ",.;")
			words[i] = codeSpan(bare) + word[len(bare):]
		}
	}
	return strings.Join(words, " ")
}

// markdownCode makes any text one code span, and masks it.
func markdownCode(untrusted string) string { return codeSpan(text.Safe(untrusted)) }

// codeSpan puts text between more backticks than any run of them in it.
func codeSpan(safe string) string {
	if safe == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(safe, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		safe = " " + safe + " "
	}
	return fence + safe + fence
}

// markdown prints lines whose untrusted parts have been through markdownText or markdownCode.
// They are not masked a second time, because that could take a closing backtick for a part of a secret.
func (p *Printer) markdown(lines ...string) {
	for _, line := range lines {
		p.Raw(text.SafeInLog([]byte(line + "\n")))
	}
}

// markdownFailures lists the sources that failed, under a heading.
func (p *Printer) markdownFailures(failures []error) {
	p.markdown("## Sources that failed", "")
	for _, failure := range errorsOf(failures) {
		p.markdown("- " + cmp.Or(markdownCode(failure.Source), "Error") + ": " + markdownText(failure.Message))
	}
}
