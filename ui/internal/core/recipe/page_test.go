package recipe

import (
	"fmt"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const pageIntroduction = `<!-- Generated: UPDATE=1 go test ./ui/internal/core/recipe -->
# Server recipes

A recipe gives the steps and the code that make one SDK's server answer both 0.3 and 1.0 clients. Read
[Migrating](migrating.md) first, and then only the recipe for your SDK.
In the commands, URL is your server's address and TOKEN is a credential that it accepts.

| command | prints |
|---|---|
| ~cardscope explain js~ | the recipe |
| ~cardscope explain js --code~ | only its code |
| ~cardscope explain js --no-extended-card~ | the code for an agent without an extended card |
| ~cardscope explain js --retired~ | the code for a server that has retired 0.3 |
| ~cardscope explain js:compat~ | the line of the code that a finding names so, and the mistakes that it avoids |
| ~cardscope explain js:27~ | the same for a line by its number |
| ~cardscope explain 'ERROR'~ | the mistakes that cause an error, and the line that avoids each |

The project's tests build the JavaScript and Go code as it is printed, and call it with the official Go and JS clients
of both generations. They do not run the Python and .NET code, whose calls into the SDK were run with the versions
below. The recipes cover JSON-RPC and HTTP+JSON over plain HTTP. They were not tested with gRPC, TLS, signed cards or
push notifications. The servers listen on loopback until you set ~HOST~ and ~PORT~, or for .NET ~ASPNETCORE_URLS~.

| recipe | run with | reads |
|---|---|---|
`

func TestThePageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(pageIntroduction, "~", "`"))
	for _, r := range All() {
		var files []string
		for _, file := range r.Files {
			files = append(files, "`"+file.Name+"`")
		}
		anchor := strings.ToLower(strings.TrimPrefix(r.Title, "."))
		fmt.Fprintf(
			&page,
			"| [%s](#%s) (`%s`) | %s | %s |\n",
			r.Title,
			anchor,
			r.Name,
			r.SDK,
			strings.Join(files, ", "),
		)
	}
	for _, r := range All() {
		fmt.Fprintf(&page, "\n## %s\n", r.Title)
		writeSteps(&page, r)
		writeTraps(&page, r)
		fmt.Fprintf(&page, "\n### What still fails\n\n- %s\n", strings.Join(r.Limits(), "\n- "))
	}
	fixture.Golden(t, "docs/servers.md", page.String())
}

func writeSteps(page *strings.Builder, r Recipe) {
	_, language, _ := strings.Cut(r.Source, ".")
	for index, step := range r.Steps() {
		fmt.Fprintf(page, "\n### %d. %s\n\n%s\n", index+1, step.Title, step.Text)
		if len(step.Commands) > 0 {
			fmt.Fprintf(page, "\n```sh\n%s\n```\n", strings.Join(step.Commands, "\n"))
		}
		if step.Snippet {
			fmt.Fprintf(page, "\n```%s\n%s```\n", language, r.Snippet(Variant{}))
		}
	}
}

func writeTraps(page *strings.Builder, r Recipe) {
	page.WriteString("\n### Traps\n\n| mistake | effect | errors | avoided by |\n|---|---|---|---|\n")
	for _, trap := range r.Traps {
		var errors []string
		for _, message := range trap.Errors {
			errors = append(errors, "`"+message+"`")
		}
		avoidedBy := "the client"
		switch {
		case trap.Place != "":
			number, _ := r.Line(trap.Place)
			avoidedBy = fmt.Sprintf("line %d", number)
		case trap.Step != 0:
			avoidedBy = fmt.Sprintf("step %d", trap.Step)
		}
		fmt.Fprintf(page, "| %s | %s | %s | %s |\n", trap.Mistake, trap.Effect, strings.Join(errors, "<br>"), avoidedBy)
	}
}
